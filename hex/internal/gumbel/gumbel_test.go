package gumbel

import (
	"math"
	"math/rand/v2"
	"testing"

	"bitply/hex/internal/board"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/planes"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

func newPlayer(side, simulations int) *Player {
	return NewPlayer(rules.Square(side), neural.NewEvaluator(neural.BuiltIn()), rand.New(rand.NewPCG(1, 1)), simulations)
}

func TestSearchFindsWinsInLatePositions(t *testing.T) {
	s := newPlayer(11, 48)
	for tested := 0; tested < 40; {
		p, brute := truth.LatePosition(s.random, 9), truth.Brute{}
		if b := board.New(p); !b.Empty.Empty() && brute.MoverWins(p) {
			tested++
			if c := s.Search(&b, 2000, 0); !(c.Value > 0) || brute.MoverWins(p.After(board.Cell(c.Move))) {
				t.Errorf("%v, worth %v, for %v on\n%v", board.Cell(c.Move), c.Value, p.Turn(), p)
			}
		}
	}
}

func TestGamesGiveSoundTargets(t *testing.T) {
	s, count := newPlayer(6, 8), 0
	for range 4 {
		for _, sample := range s.Game() {
			var total float64
			for i, share := range sample.Policy {
				if at := sample.Planes[((i/6+1)*8+i%6+1)*planes.Count:]; at[planes.Stones]|at[planes.Stones+1]|at[planes.Vulnerable] == 0 {
					total += float64(share)
				}
			}
			if count++; !(math.Abs(total-1) < 1e-4 && math.Abs(float64(sample.Value)) <= 1.0001) {
				t.Fatalf("the policy sums to %v on the open cells, and the value is %v", total, sample.Value)
			}
		}
	}
	if count < 8 {
		t.Errorf("only %d samples", count)
	}
}

func BenchmarkGame(b *testing.B) {
	s, count := newPlayer(11, 48), 0
	for b.Loop() {
		count += len(s.Game())
	}
	b.ReportMetric(float64(count)/b.Elapsed().Seconds(), "positions/s")
}
