package selfplay

import (
	"math"
	"math/rand/v2"
	"testing"

	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/truth"
)

func newSearcher() *Searcher {
	return NewSearcher(neural.NewEvaluator(neural.BuiltIn()), rand.New(rand.NewPCG(1, 1)), 48)
}

func TestSearchFindsWinsInLatePositions(t *testing.T) {
	s := newSearcher()
	for tested := 0; tested < 40; {
		p, brute := truth.LatePosition(s.random, 9), truth.Brute{}
		if b := board.New(p); !b.Empty.Empty() && brute.MoverWins(p) {
			tested++
			if c := s.Search(&b, 2000, 0); !(c.Value > 0) || brute.MoverWins(p.After(hex.Cell(c.Move))) {
				t.Errorf("%v, worth %v, for %v on\n%v", hex.Cell(c.Move), c.Value, p.Turn(), p)
			}
		}
	}
}

func TestGamesGiveSoundTargets(t *testing.T) {
	s, count := newSearcher(), 0
	for range 4 {
		for _, sample := range s.Game(hex.Square(6), 8) {
			var total float64
			for cell := range sample.Board.Empty.AndNot(sample.Board.Vulnerable()).Cells() {
				total += float64(sample.Policy[cell])
			}
			if count++; !(math.Abs(total-1) < 1e-4 && math.Abs(float64(sample.Value)) <= 1.0001 && sample.Board.Empty.Has(sample.Move)) {
				t.Fatalf("the policy sums to %v, the value is %v, and the move %v", total, sample.Value, sample.Move)
			}
		}
	}
	if count < 8 {
		t.Errorf("only %d samples", count)
	}
}

func BenchmarkGame(b *testing.B) {
	s, count := newSearcher(), 0
	for b.Loop() {
		count += len(s.Game(hex.Square(11), 48))
	}
	b.ReportMetric(float64(count)/b.Elapsed().Seconds(), "positions/s")
}
