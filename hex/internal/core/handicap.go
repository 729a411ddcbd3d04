package core

import (
	"cmp"
	"context"
	"math"

	"bitply/hex/analysis"
	"bitply/hex/internal/tree"
)

// byPolicy answers without looking ahead, as a player does who goes by shape alone. The
// higher the temperature, the more often that is a less likely move.
func (t *turn) byPolicy() analysis.Result {
	e := t.solver.Threads[0].Evaluator.Evaluate(&t.board)
	move := e.Draw(t.allowed.And(t.board.Empty), t.handicap.Temperature, t.Random)
	return t.searched([]int{move}, tree.Calibrated(tree.Score(float64(e.ValueLogit))))
}

// byShortSearch draws the move from a few playouts' visits, so that games differ.
func (t *turn) byShortSearch(ctx context.Context) analysis.Result {
	const drawnFrom = 8
	wanted, most := t.limits.Candidates, t.handicap.Playouts
	t.limits.Candidates, t.limits.Playouts, t.limits.Exhaustive = max(wanted, drawnFrom), min(cmp.Or(t.limits.Playouts, most), most), true
	a := t.searchBestFirst(ctx)
	chosen, highest := 0, math.Inf(-1)
	for i, c := range a.Candidates {
		if noisy := math.Log(float64(c.Visits)) - t.handicap.Temperature*math.Log(t.Random.ExpFloat64()); noisy > highest && !c.Score.IsLoss() {
			chosen, highest = i, noisy
		}
	}
	if c := a.Candidates; chosen > 0 && !a.Score.Proved() {
		c[0], c[chosen] = c[chosen], c[0]
		a.Move, a.PV = c[0].Move, c[0].PV
	}
	a.Candidates = a.Candidates[:min(len(a.Candidates), wanted)]
	return a
}
