package search

// A selective game reduces each move's depth, the more the less likely the move is, as
// late move reductions do. A line is thus followed as far as it is likely.

// reducer gives the depths of a node's moves.
type reducer struct {
	depth int
	least int // the lowest reduction among the moves
}

func newReducer(depth int, moves []Candidate) reducer {
	least := moves[0].reduction()
	for _, c := range moves[1:] {
		least = min(least, c.reduction())
	}
	return reducer{max(depth, least+1), least}
}

// fullDepth is the depth below the likeliest move, and below any that proves good.
func (r reducer) fullDepth() int { return r.depth - 1 - r.least }

// prunes reports whether a later move is too unlikely. None is while all before it
// lose, so that a loss is only ever reported when it is proved.
func (r reducer) prunes(c Candidate, best Score) bool {
	return c.reduction() >= r.depth && !best.IsLoss()
}

// futilityReduction returns the depth left to a null-window node, which is the less the
// further its static evaluation is from the window.
func (w *worker) futilityReduction(ply, depth int, alpha, beta Score) (left int, static Score) {
	static = w.game.Evaluate(ply)
	if step := w.job.root.PointsPerPly; step > 0 && beta-alpha == 1 && !beta.Proved() && !alpha.Proved() {
		depth -= int(max(static-beta, alpha-static) / step)
	}
	return depth, static.later(ply)
}
