package search_test

import (
	"testing"
	"testing/synctest"
	"time"

	"bitply/search"
)

// slowing is a selective game whose first evaluations are free, as cached ones are, and
// whose later ones take 3 ms.
type slowing struct {
	keys [search.MaxPly + 1]uint64
	free int
}

func (s *slowing) Root() search.Root { return search.Root{Selective: true, TableDepth: 1} }
func (s *slowing) Fork() search.Game { return nil }

func (s *slowing) Play(ply int, move search.Move) uint64 {
	s.keys[ply+1] = search.ZobristKey("slowing", int(s.keys[ply])+int(move))
	return s.keys[ply+1]
}

func (s *slowing) Moves(_ int, list *search.MoveList) (int, search.Score) {
	for i := range 16 {
		list[i] = search.NewCandidate(search.Move(i), 16-i, 0)
	}
	return 16, 0
}

func (s *slowing) Evaluate(ply int) search.Score {
	if s.free--; s.free < 0 {
		time.Sleep(3 * time.Millisecond)
	}
	return search.Score(s.keys[ply] % 100)
}

func TestFreeNodesDoNotMakeASelectiveSearchLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // on a clock that is simulated
		s, err := search.New(search.Options{Threads: 1, HashMB: 1})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		if r := s.Search(t.Context(), &slowing{free: 20_000}, search.Limits{Time: 50 * time.Millisecond}); r.Elapsed > 56*time.Millisecond {
			t.Errorf("it took %v", r.Elapsed)
		}
	})
}
