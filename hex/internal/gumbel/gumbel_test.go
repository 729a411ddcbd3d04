package gumbel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex/internal/board"
	"bitply/hex/internal/cellset"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/planes"
	"bitply/hex/internal/truth"
	"bitply/hex/internal/tuning"
	"bitply/hex/rules"
)

func newPlayer(side, simulations int) *Player {
	method := tuning.SelfPlay
	method.Simulations = simulations
	return NewPlayer(rules.Square(side), neural.NewEvaluator(neural.Small()), rand.New(rand.NewPCG(1, 1)), method)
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

func TestExactLabelsAgreeWithBruteForce(t *testing.T) {
	s, brute, exact, solved := newPlayer(5, 8), truth.Brute{}, 0, 0
	s.method.PlayedOut, s.method.Expansions = 1, 20
	for range 40_000 {
		b := board.New(truth.LatePosition(s.random, 13))
		if connect(&b).found {
			continue
		}
		turns, end := s.play(b)
		s.label(turns, &end)
		for i, turn := range append(turns, end) {
			if exact++; i < len(turns) {
				solved++
			}
			p := turn.board.Position()
			if !turn.exact || (turn.Value == 1) != brute.MoverWins(p) || (turn.Value == 1) != (turn.proof.winner == p.Turn()) {
				t.Fatalf("%v has the label %v (exact: %v) on\n%v", p.Turn(), turn.Value, turn.exact, p)
			}
			if first, last := turn.board.Edges(turn.proof.winner); !cellset.Joins(first, last, turn.proof.cells.Or(turn.board.Dead)) || turn.proof.cells.Meets(turn.board.Stones[turn.proof.winner.Other()]) {
				t.Fatalf("the owned cells are no connection of %v's on\n%v", turn.proof.winner, p)
			}
		}
		if solved >= 20 {
			return
		}
	}
	t.Errorf("only %d labels were tested, %d of them the solver's", exact, solved)
}

func TestOnlyDeepSearchesBecomeSamplesAndSurprisesAreRevisited(t *testing.T) {
	count := func(deepShare float64) (samples, replies int) {
		s := newPlayer(9, 8)
		s.method.DeepShare, s.method.CheapSimulations, s.method.Expansions = deepShare, 4, 0
		s.method.PlayedOut = decidedShare
		for range 8 {
			for _, sample := range s.Game() {
				if samples++; sample.Reply > 0 {
					replies++
				}
			}
		}
		return samples, replies
	}
	all, replies := count(1)
	if few, _ := count(0.25); few == 0 || few > all/2 || replies < all-8 || replies == all {
		t.Errorf("%d samples with %d replies, and %d at a quarter", all, replies, few)
	}

	s := newPlayer(9, 8)
	s.method.SurpriseStarts, s.method.Expansions = 1, 0
	turns, end := s.play(s.start())
	s.label(turns, &end)
	if next := s.start(); !slices.ContainsFunc(turns, func(t turn) bool { return t.board == next }) {
		t.Errorf("the next game starts from\n%v", next.Position())
	}
}
