// Code generated from hex/internal/core/alphabeta.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package core

import (
	"cmp"
	"context"

	"bitply/hex/analysis"
	"bitply/hex/internal/timeman"
	"bitply/hex/internal/wide/side15/tree"
	"bitply/search"
)

// forcedDepth is enough for a score and a line when there is only one move.
const forcedDepth = 8

// searchAlphaBeta gives the solver its share of the move first.
func (t *turn) searchAlphaBeta(ctx context.Context) analysis.Result {
	t.limits.Nodes = cmp.Or(t.limits.Nodes, t.limits.Playouts)
	choices := t.allowed.And(t.board.Empty)
	if !t.banned() {
		logit := t.solver.Threads[0].Evaluator.Evaluate(&t.board).ValueLogit
		limited, cancel, nodes := timeman.Part(ctx, t.limits.Nodes, timeman.AlphaBetaSolverPart(t.Parameters, t.board.Empty.Count(), float64(logit)))
		defer cancel()
		if _, timed := ctx.Deadline(); t.handicap.Depth > 0 || t.limits.Depth > 0 && t.limits.Nodes == 0 && !timed {
			nodes = 1 // still enough for the position's own connections
		}
		var a analysis.Result
		if a, choices = t.solveRoot(ctx, limited, nodes); a.Score.Proved() {
			return a
		}
	}

	bounds := search.Limits{Depth: t.limits.Depth, Nodes: t.limits.Nodes - min(t.solved, t.limits.Nodes/2)}
	if depth := t.handicap.Depth; depth > 0 {
		bounds.Depth = min(cmp.Or(bounds.Depth, depth), depth)
	}
	if choices.Count() == 1 {
		bounds.Depth = min(cmp.Or(bounds.Depth, forcedDepth), forcedDepth)
	}
	game := tree.NewAlphaBeta(t.solver)
	game.SetRoot(&t.board, choices)
	answer := func(r search.Result) analysis.Result {
		a := t.searched(game.Line(r.PV), tree.Calibrated(r.Score))
		a.Depth, a.Nodes = r.Depth, a.Nodes+r.Nodes
		return a
	}
	if t.limits.Progress != nil {
		bounds.Progress = func(r search.Result) { t.limits.Progress(answer(r)) }
	}
	if len(t.expected) > 2 && t.position == t.expectedFrom.After(t.expected[0]).After(t.expected[1]) {
		game.Expected = t.expected[2]
	}
	return answer(t.AlphaBeta.Search(ctx, game, bounds))
}
