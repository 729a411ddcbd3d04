package engine

import (
	"math"
	"testing"

	"bitply/dc3"
)

func TestPlanTakesOurBestMoveAndAveragesTheirs(t *testing.T) {
	for _, ourMoves := range [][]int32{{1, 2}, {2, 1}} {
		// Both replies have one drawing move, to the rim. The weakest opponent can also slip, in one way or in three.
		nodes := []planNode{
			{expansion: &expansion{}, next: ourMoves, ours: true},
			{expansion: &expansion{slips: [len(opponents)]uint8{1}}, next: []int32{3}},
			{expansion: &expansion{slips: [len(opponents)]uint8{3}}, next: []int32{3}},
			{},
		}
		evaluate(nodes, dc3.NewGame(dc3.Small.Start()))
		if got := nodes[0].chances; math.Abs(float64(got[0])-haste*haste*3/4) > 1e-6 || got[1] != 0 {
			t.Errorf("with the moves %v, the chances are %v", ourMoves, got)
		}
	}
}
