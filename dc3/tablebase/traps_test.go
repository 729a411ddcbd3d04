package tablebase

import (
	"math"
	"testing"

	"bitply/dc3"
)

func TestPlanTakesOurBestMoveAndAveragesTheirs(t *testing.T) {
	for _, ourMoves := range [][]int32{{1, 2}, {2, 1}} {
		// Both replies have one drawing move, to the rim. The weakest opponent can also err, in one way or in three.
		nodes := []node{
			{next: ourMoves, ours: true, discount: haste},
			{mistakes: [len(opponents)]uint8{1}, next: []int32{3}, discount: haste},
			{mistakes: [len(opponents)]uint8{3}, next: []int32{3}, discount: haste},
			{},
		}
		evaluate(nodes, 1)
		if got := nodes[0].chances; math.Abs(float64(got[0])-haste*haste*3/4) > 1e-6 || got[1] != 0 {
			t.Errorf("with the moves %v, the chances are %v", ourMoves, got)
		}
	}
}

func TestPlannerRemembersNoMoreThanHashAllows(t *testing.T) {
	for hashMB, forgets := range map[int]bool{1: true, 2: false} {
		planner, game := Planner{HashMB: hashMB}, dc3.NewGame(dc3.Small.Start())
		holds := game.Position().AppendMoves(nil)
		planner.Choose(t.Context(), small(), game, holds)
		// A walk of the 7x6 board meets positions without end.
		for p, i := dc3.Large.Start(), uint64(1); len(planner.expanded) <= 7000; i = i*6364136223846793005 + 1 {
			planner.expanded[p] = nil
			if moves := p.AppendMoves(nil); len(moves) > 0 && !p.Outcome().Over() {
				p = p.After(moves[i>>33%uint64(len(moves))])
			} else {
				p = dc3.Large.Start()
			}
		}
		planner.Choose(t.Context(), small(), game, holds)
		if _, kept := planner.expanded[dc3.Large.Start()]; kept == forgets {
			t.Errorf("-hash %d: remembered is %v, with %d positions", hashMB, kept, len(planner.expanded))
		}
	}
}
