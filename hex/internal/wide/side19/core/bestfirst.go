// Code generated from hex/internal/core/bestfirst.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package core

import (
	"cmp"
	"context"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/internal/timeman"
	"bitply/hex/internal/wide/side19/board"
	"bitply/hex/internal/wide/side19/cellset"
	"bitply/hex/internal/wide/side19/tree"
	"bitply/search"
	"bitply/search/mcts"
)

// searchBestFirst runs the graph search, which calls the solver as it goes.
func (t *turn) searchBestFirst(ctx context.Context) analysis.Result {
	if !t.banned() {
		if a, _ := t.solveRoot(ctx, ctx, 1); a.Score.Proved() {
			return a
		}
	}
	budget := &tree.Budget{Most: t.limits.Nodes}
	budget.Expanded.Store(t.solved)
	for _, game := range t.games {
		game.SetRoot(&t.board, t.allowed.And(t.board.Empty))
		game.Budget, game.Breadth = budget, t.limits.Breadth
	}
	_, timed := ctx.Deadline()
	mayStopEarly := !t.limits.Exhaustive && (timed || t.limits.Nodes+t.limits.Playouts == 0)
	start, reported, reportedAt := time.Now(), mcts.NoMove, uint64(0)
	nextReport := start.Add(t.limits.Interval)
	monitor := func(r mcts.Result) bool {
		t.solved = budget.Expanded.Load()
		due := t.limits.Interval > 0 && time.Now().After(nextReport)
		if t.limits.Progress != nil && len(r.PV) > 0 && (due || r.PV[0] != reported || r.Playouts >= 2*reportedAt) {
			reported, reportedAt, nextReport = r.PV[0], r.Playouts, time.Now().Add(t.limits.Interval)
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

func (t *turn) analysis(r mcts.Result) analysis.Result {
	line := t.legal(r.PV)
	if len(line) == 0 {
		line = []int{t.mostUrgent().First()}
	}
	a := t.searched(line, t.score(r.Value, r.Proof))
	a.Depth, a.Nodes, a.Playouts = len(a.PV), a.Nodes+r.Playouts, r.Playouts
	if len(a.Candidates) == 0 {
		return a
	}
	for _, edge := range r.Edges {
		c := analysis.Candidate{Move: board.Cell(int(edge.Move)), Score: t.score(edge.Value, edge.Proof), Visits: int(edge.Visits), Prior: float64(edge.Prior)}
		if c.Move == a.Move {
			a.Candidates[0].Visits, a.Candidates[0].Prior = c.Visits, c.Prior
		} else if len(a.Candidates) < t.limits.Candidates && t.allowed.And(t.board.Empty).Has(int(edge.Move)) {
			c.PV = cellsOf(t.legal(t.graph.Line(edge.Move)))
			a.Candidates = append(a.Candidates, c)
		}
	}
	return a
}

// legal cuts a line at its first illegal move, which only a forged state file can put
// into the graph.
func (t *turn) legal(pv []mcts.Move) (line []int) {
	left := t.board.Empty
	for i, move := range pv {
		cell := int(move)
		if cell >= cellset.Capacity || !left.Has(cell) || i == 0 && !t.allowed.Has(cell) {
			break
		}
		line, left = append(line, cell), left.Without(cell)
	}
	return line
}

func (t *turn) score(value float32, proof mcts.Proof) search.Score {
	switch proof {
	case mcts.Won:
		return t.proof(t.position.Turn())
	case mcts.Lost:
		return t.proof(t.position.Turn().Other())
	}
	return tree.Calibrated(tree.Score(t.games[0].Logit(value)))
}
