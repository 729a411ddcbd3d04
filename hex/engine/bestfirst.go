package engine

import (
	"cmp"
	"context"
	"time"

	"bitply/bitboard"
	"bitply/hex/internal/timeman"
	"bitply/hex/internal/tree"
	"bitply/search"
	"bitply/search/mcts"
)

// searchBestFirst runs the graph search, which calls the solver as it goes.
func (t *turn) searchBestFirst(ctx context.Context) Analysis {
	if !t.banned() {
		if a, _ := t.solveRoot(ctx, ctx, 1); a.Score.Proved() {
			return a
		}
	}
	budget := &tree.Budget{Most: t.limits.Nodes}
	budget.Expanded.Store(t.solved)
	for _, game := range t.games {
		game.SetRoot(&t.board, t.allowed.And(t.board.Empty))
		game.Budget = budget
	}
	_, timed := ctx.Deadline()
	mayStopEarly := !t.limits.Exhaustive && (timed || t.limits.Nodes+t.limits.Playouts == 0)
	start, reported, reportedAt := time.Now(), mcts.NoMove, uint64(0)
	monitor := func(r mcts.Result) bool {
		t.solved = budget.Expanded.Load()
		if t.limits.Progress != nil && len(r.PV) > 0 && (r.PV[0] != reported || r.Playouts >= 2*reportedAt) {
			reported, reportedAt = r.PV[0], r.Playouts
			t.limits.Progress(t.analysis(r))
		}
		return !(t.limits.Nodes > 0 && r.Playouts+t.solved >= t.limits.Nodes) &&
			!(mayStopEarly && timeman.Decided(ctx, start, r.Playouts, r.Lead, t.board.Empty.Count()))
	}
	r := t.graph.Search(ctx, mcts.Limits{Playouts: cmp.Or(t.limits.Playouts, t.limits.Nodes), Monitor: monitor})
	t.solved = budget.Expanded.Load()

	// The solver's own proof says which cells matter to the loser.
	known, _ := t.solver.Known(&t.board)
	if known.Solved && !t.banned() {
		a, _ := t.solveRoot(ctx, ctx, 1)
		a.Nodes, a.Playouts = a.Nodes+r.Playouts, r.Playouts
		return a
	}
	return t.analysis(r)
}

func (t *turn) analysis(r mcts.Result) Analysis {
	// Only a forged state file can put a line of illegal moves into the graph.
	for i, left := 0, t.board.Empty; i < len(r.PV); i++ {
		if cell := int(r.PV[i]); cell >= 128 || !left.Has(cell) || i == 0 && !t.allowed.Has(cell) {
			r.PV = r.PV[:i]
		} else {
			left = left.AndNot(bitboard.Cell128(cell))
		}
	}
	if len(r.PV) == 0 {
		r.PV = []mcts.Move{mcts.Move(t.mostUrgent().First())}
	}
	score := tree.Score(t.games[0].Logit(r.Value))
	switch r.Proof {
	case mcts.Won:
		score = search.Win(1)
	case mcts.Lost:
		score = search.Loss(0)
	}
	a := searched(t, r.PV, score)
	a.Depth, a.Nodes, a.Playouts = len(a.PV), a.Nodes+r.Playouts, r.Playouts
	return a
}
