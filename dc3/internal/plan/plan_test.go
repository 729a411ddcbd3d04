package plan

import (
	"math"
	"testing"
)

func TestPlanTakesOurBestMoveAndAveragesTheirs(t *testing.T) {
	for _, ourMoves := range [][]int32{{1, 2}, {2, 1}} {
		// Both replies have one drawing move, to the rim. The weakest opponent can also slip, in one way or in three.
		nodes := []Node{
			{Next: ourMoves, Ours: true, Discount: Haste},
			{Slips: Slips{1}, Next: []int32{3}, Discount: Haste},
			{Slips: Slips{3}, Next: []int32{3}, Discount: Haste},
			{},
		}
		Evaluate(nodes, 1)
		if got := nodes[0].chances; math.Abs(float64(got[0])-Haste*Haste*3/4) > 1e-6 || got[1] != 0 {
			t.Errorf("with the moves %v, the chances are %v", ourMoves, got)
		}
	}
}
