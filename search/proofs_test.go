package search

import "testing"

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

func TestSlowerLossIsNotReportedWhileAMoveIsLeft(t *testing.T) {
	// The first move loses in 2 and the second in 4. The third circles in 7-8.
	g := graph{next: [][]int{{1, 3, 7}, {2}, {}, {4}, {5}, {6}, {}, {8}, {7}}}
	s := newSearcher(t, Options{Threads: 1, HashKB: 1, Without: Ordering})
	for nodes := uint64(1); nodes <= 100; nodes++ {
		s.Clear()
		if got := s.Search(t.Context(), g.from(0), Limits{Nodes: nodes}); got.Score.Proved() {
			t.Fatalf("after %d nodes: %+v", nodes, got)
		}
	}
}
