package engine

import (
	"cmp"
	"context"
	"math"

	"bitply/hex/analysis"
	"bitply/hex/internal/tree"
	"bitply/search"
	"bitply/search/mcts"
)

// forcedDepth is enough for a score and a line when there is only one move.
const forcedDepth = 8

// searchAlphaBeta gives the solver its share of the move first.
func (t *thought) searchAlphaBeta(ctx context.Context) analysis.Result {
	t.limits.Nodes = t.nodes()
	choices := t.choices()
	if !t.banned() {
		// There are no visits to share the time by. An expansion costs about three playouts.
		cost := 3 * t.parameters.RootSolverShare(choices.Count(), float64(t.evaluator().Evaluate(t.board).ValueLogit), math.MaxInt32)
		limited, cancel, nodes := partOf(ctx, t.limits.Nodes, min(cost/(1+cost), 0.7))
		defer cancel()
		if _, timed := ctx.Deadline(); t.limits.Depth > 0 && t.limits.Nodes == 0 && !timed {
			nodes = 1 // still enough for the position's own connections
		}
		r := t.solve(limited, t.board, nodes)
		if choices = r.Cells; r.Proof != mcts.Unproved {
			return t.solverAnswer(ctx, r)
		}
	}

	bounds := search.Limits{Depth: t.limits.Depth, Nodes: t.limits.Nodes - min(t.solved, t.limits.Nodes/2)}
	if choices.Count() == 1 {
		bounds.Depth = min(cmp.Or(bounds.Depth, forcedDepth), forcedDepth)
	}
	game := tree.NewAlphaBeta(t.threads, t.board, choices)
	answer := func(r search.Result) analysis.Result {
		a := t.searched(r.Score, game.Line(r.PV)...)
		a.Depth, a.Nodes = r.Depth, a.Nodes+r.Nodes
		return a
	}
	if t.limits.Progress != nil {
		bounds.Progress = func(r search.Result) { t.limits.Progress(answer(r)) }
	}
	if len(t.expected) > 2 && t.position == t.expectedFrom.After(t.expected[0]).After(t.expected[1]) {
		game.Expected = t.expected[2]
	}
	return answer(t.alphaBetaSearcher().Search(ctx, game, bounds))
}
