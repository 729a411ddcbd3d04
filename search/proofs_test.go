package search

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A later search meets a position at another ply, so its entry counts from the position itself.
func TestTableCountsPliesFromThePosition(t *testing.T) {
	g := graph{next: [][]int{{1}, {2}, {3}, {4}, {5}, {}}, acyclic: true}
	s := newSearcher(t, Options{Threads: 1, HashKB: 64})
	s.Search(t.Context(), g.from(0), Limits{Depth: 9})
	for p, want := range map[int]Score{1: Loss(4), 2: Win(3), 3: Loss(2), 4: Win(1)} {
		if got := entry(s.Export(graphKeys[p])).score(); got != want {
			t.Errorf("position %d is stored as %v, want %v", p, got, want)
		}
	}
}

func TestSearchCutShortProvesOnlyWhatIsTrue(t *testing.T) {
	random, proofs := rand.New(rand.NewPCG(6, 6)), 0
	// Without ordering, an iteration can meet several losing moves before one that holds.
	searchers := []*Searcher{newSearcher(t, Options{Threads: 1, HashKB: 1}), newSearcher(t, Options{Threads: 1, HashKB: 1, Without: Ordering})}
	for i := range 400 {
		g := randomGraph(random, 40, 0.15)
		g.charged = i%2 == 1
		s, game := searchers[i/2%2], g.from(0)
		moves := game.solve()
		for nodes := uint64(1); nodes <= 80 && len(moves) > 0; nodes++ {
			s.Clear()
			got := s.Search(t.Context(), game, Limits{Nodes: nodes})
			if got.Score.IsWin() && !moves[got.Move].IsWin() || got.Score.IsLoss() && !slices.Max(moves).IsLoss() {
				t.Fatalf("graph %d: %+v, but the moves give %v", i, got, moves)
			} else if got.Score.Proved() {
				proofs++
			}
		}
	}
	if proofs < 300 {
		t.Errorf("only %d proofs were tested", proofs)
	}
}
