package engine

import (
	"context"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/internal/tree"
	"bitply/hex/rules"
	"bitply/search"
	"bitply/search/mcts"
)

// searchBestFirst runs the graph search, which calls the solver as it goes.
func (t *thought) searchBestFirst(ctx context.Context) analysis.Result {
	if !t.banned() {
		if r := t.solve(ctx, t.board, 1); r.Proof != mcts.Unproved {
			return t.solverAnswer(ctx, r)
		}
	}
	budget := &tree.Budget{Most: t.limits.Nodes}
	budget.Expanded.Store(t.solved)
	for _, game := range t.games {
		game.SetRoot(t.board, t.choices())
		game.Budget, game.Breadth = budget, t.limits.Breadth
	}
	if t.limits.Playouts > 0 && t.handicap.playouts == 0 { // a timed search measures this as it goes
		playouts := fittingPlayouts(ctx, t.limits.Playouts, t.threadCount, t.position.Size())
		budget.Fitting.Store(uint64(tree.ExpansionsPerPlayout * t.games[0].Cost * float64(playouts)))
	}
	deadline, timed := ctx.Deadline()
	mayStopEarly := !t.limits.Exhaustive && (timed || t.effort() == 0)
	start, reported, reportedAt := time.Now(), mcts.NoMove, uint64(0)
	nextReport := start.Add(t.limits.Interval)
	monitor := func(r mcts.Result) bool {
		t.solved = budget.Expanded.Load()
		if timed && t.effort() == 0 {
			done := float64(t.solved) + tree.ExpansionsPerPlayout*t.games[0].Cost*float64(r.Playouts)
			budget.Fitting.Store(uint64(done * float64(deadline.Sub(start)) / float64(max(time.Since(start), time.Millisecond))))
		}
		due := t.limits.Interval > 0 && time.Now().After(nextReport)
		if t.limits.Progress != nil && len(r.PV) > 0 && (due || r.PV[0] != reported || r.Playouts >= 2*reportedAt) {
			reported, reportedAt, nextReport = r.PV[0], r.Playouts, time.Now().Add(t.limits.Interval)
			t.limits.Progress(t.analysis(r))
		}
		return !(t.limits.Nodes > 0 && r.Playouts+t.solved >= t.limits.Nodes) &&
			!(mayStopEarly && decided(ctx, start, r.Playouts, r.Lead, t.board.Empty().Count()))
	}
	r := t.graph.Search(ctx, mcts.Limits{Playouts: t.effort(), Monitor: monitor})
	t.solved = budget.Expanded.Load()

	// The solver's own proof says which cells matter to the loser.
	if known, _ := t.solver.Known(t.board); known.Proof != mcts.Unproved && !t.banned() {
		a := t.solverAnswer(ctx, known)
		a.Nodes, a.Playouts = a.Nodes+r.Playouts, r.Playouts
		return a
	}
	return t.analysis(r)
}

func (t *thought) analysis(r mcts.Result) analysis.Result {
	line := t.legal(r.PV)
	if len(line) == 0 {
		line = append(line, t.mostUrgent(t.allowed))
	}
	a := t.searched(t.score(r.Value, r.Proof), line...)
	a.Depth, a.Nodes, a.Playouts = len(a.PV), a.Nodes+r.Playouts, r.Playouts
	if len(a.Candidates) == 0 {
		return a
	}
	for _, edge := range r.Edges {
		c := analysis.Candidate{Move: t.core.Width().Cell(int(edge.Move)), Score: t.score(edge.Value, edge.Proof), Visits: int(edge.Visits), Prior: float64(edge.Prior)}
		if c.Move == a.Move {
			a.Candidates[0].Visits, a.Candidates[0].Prior = c.Visits, c.Prior
		} else if len(a.Candidates) < t.limits.Candidates && t.choices().Has(c.Move) {
			c.PV = t.legal(t.graph.Line(edge.Move))
			a.Candidates = append(a.Candidates, c)
		}
	}
	return a
}

// legal cuts a line at its first illegal move, which only a forged state file can put
// into the graph.
func (t *thought) legal(pv []mcts.Move) (line []rules.Cell) {
	left := t.board.Empty()
	for i, move := range pv {
		cell := t.core.Width().Cell(int(move))
		if !left.Has(cell) || i == 0 && !t.allowed.Has(cell) {
			break
		}
		line, left = append(line, cell), left.Without(cell)
	}
	return line
}

func (t *thought) score(value float32, proof mcts.Proof) search.Score {
	if proof != mcts.Unproved {
		return t.proved(proof)
	}
	return tree.Score(t.games[0].Logit(value))
}
