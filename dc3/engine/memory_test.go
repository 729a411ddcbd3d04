package engine

import (
	"testing"

	"bitply/dc3"
	"bitply/dc3/tablebase"
	"bitply/search"
)

func TestPlannerRemembersNoMoreThanHashAllows(t *testing.T) {
	for hashMB, forgets := range map[int]bool{1: true, 2: false} {
		e, err := New(Options{Search: search.Options{HashMB: hashMB}, Tablebases: tablebase.NewLibrary("", nil)})
		if err != nil {
			t.Fatal(err)
		}
		defer e.Close()
		game := dc3.NewGame(dc3.Small.Start())
		e.Search(t.Context(), game, Limits{})
		// A walk of the 7x6 board meets positions without end.
		for p, i := dc3.Large.Start(), uint64(1); len(e.traps.expanded) <= 7000; i = i*6364136223846793005 + 1 {
			e.traps.expanded[p] = nil
			if moves := p.AppendMoves(nil); len(moves) > 0 && !p.Outcome().Over() {
				p = p.After(moves[i>>33%uint64(len(moves))])
			} else {
				p = dc3.Large.Start()
			}
		}
		e.Search(t.Context(), game, Limits{})
		if _, kept := e.traps.expanded[dc3.Large.Start()]; kept == forgets {
			t.Errorf("-hash %d: remembered is %v, with %d positions", hashMB, kept, len(e.traps.expanded))
		}
	}
}
