package engine

import (
	"cmp"
	"context"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/internal/book"
	"bitply/hex/internal/core"
	"bitply/hex/rules"
	"bitply/search"
	"bitply/search/mcts"
)

// thought is the work on one position.
type thought struct {
	*Engine
	position rules.Position
	board    core.Board
	allowed  rules.Cells
	limits   analysis.Limits
	handicap handicap
	weighs   bool // only the score is wanted
	start    time.Time
	solved   uint64 // the solver's nodes
}

func (e *Engine) newThought(p rules.Position, limits analysis.Limits) *thought {
	e.prepare(p.Size())
	t := &thought{Engine: e, position: p, board: e.core.Filled(p), allowed: p.Empty().AndNot(limits.Banned), limits: limits, start: time.Now()}
	if !limits.Analyse {
		t.handicap = handicaps[e.options.Level]
	}
	return t
}

// Search returns a move, however soon ctx ends, with what is known of the result.
func (e *Engine) Search(ctx context.Context, p rules.Position, limits analysis.Limits) analysis.Result {
	t := e.newThought(p, limits)
	t.followLastRoot()
	ctx, cancel := search.Within(ctx, limits.Time)
	defer cancel()
	a := t.think(ctx)
	e.expected, e.expectedFrom, e.root = a.PV, p, t.board
	return a
}

// followLastRoot reaches the board from the last root, if it is at most two moves on. Fill-in
// depends on the order of moves, and only so does it give the boards that the graph knows.
func (t *thought) followLastRoot() {
	b, reached := t.root, t.expectedFrom
	for range 2 {
		added := t.position.Stones(b.Turn()).AndNot(reached.Stones(b.Turn()))
		if added.Count() != 1 || !b.Empty().Has(added.First()) {
			break
		}
		b, reached = b.After(added.First()), reached.After(added.First())
	}
	if reached == t.position {
		t.board = b
	}
}

// choices returns the allowed cells that fill-in has left empty.
func (t *thought) choices() rules.Cells { return t.allowed.And(t.board.Empty()) }

// wins returns the allowed cells where one stone would win for the player.
func (t *thought) wins(player rules.Player) rules.Cells {
	return t.position.WinningCells(player).And(t.allowed)
}

// result returns what the stones alone prove for the mover.
func (t *thought) result() mcts.Proof {
	if winner, over := t.position.Winner(); !over {
		return mcts.Unproved
	} else if winner == t.position.Turn() {
		return mcts.Won
	}
	return mcts.Lost
}

func (t *thought) think(ctx context.Context) analysis.Result {
	p := t.position
	switch wins := t.wins(p.Turn()); {
	case t.result() != mcts.Unproved:
		a := t.answer("rules", t.proved(t.result()), t.allowed.First())
		a.PV, a.Candidates = nil, nil
		return a
	case t.allowed.Empty():
		return t.answer("rules", search.Draw, rules.NoCell)
	case !wins.Empty():
		return t.answer("rules", search.Win(1), wins.First())
	}
	// Connections without fill-in name a real stone, so they end a won game soonest.
	if own := t.unfilled(p).Threat(p.Turn()); own.Semi && t.allowed.Has(own.Key) {
		return t.answer("solver", t.proved(mcts.Won), own.Key)
	}
	if !t.options.NoBook && !t.limits.Analyse {
		if move, source := t.byStrategy(ctx); move != rules.NoCell {
			return t.answer(source, t.proved(mcts.Won), move)
		} else if a, found := t.fromBook(ctx); found {
			return a
		}
	}
	switch {
	case t.board.Result() != mcts.Unproved:
		return t.answer("solver", t.proved(t.board.Result()), t.mostUrgent(t.allowed))
	case t.choices().Empty():
		return t.answer("rules", search.Draw, t.mostUrgent(t.allowed))
	case t.limits.Progress != nil:
		t.limits.Progress(t.answer("rules", search.Draw, t.mostUrgent(t.allowed)))
	}
	switch {
	case t.handicap.playouts > 0:
		return t.byShortSearch(ctx)
	case t.handicap.temperature > 0:
		return t.byPolicy()
	case t.options.AlphaBeta || t.limits.Depth > 0:
		return t.searchAlphaBeta(ctx)
	}
	return t.searchBestFirst(ctx)
}

// effort returns the limit on playouts, or else on nodes. It is 0 for none.
func (t *thought) effort() uint64 { return cmp.Or(t.limits.Playouts, t.limits.Nodes) }

// nodes is effort for the solver and alpha-beta, which put the limit on nodes first.
func (t *thought) nodes() uint64 { return cmp.Or(t.limits.Nodes, t.limits.Playouts) }

// fromBook answers only if the book searched the position for longer than the engine could now.
func (t *thought) fromBook(ctx context.Context) (a analysis.Result, found bool) {
	cell, score, found := book.Move(t.position, t.allowed, fittingPlayouts(ctx, t.effort(), t.threadCount, t.position.Size()))
	if score.IsWin() {
		score = t.proved(mcts.Won)
	}
	return t.answer("book", score, cell), found
}

// banned reports whether some moves are not allowed. The solver then has no say at the
// root: it leaves moves out for the sake of better ones, which might be banned.
func (t *thought) banned() bool { return t.allowed != t.position.Empty() }

// solve runs the solver, and counts its work.
func (t *thought) solve(ctx context.Context, b core.Board, nodes uint64) core.Result {
	r := t.solver.Solve(ctx, b, nodes, nil)
	t.solved += r.Expanded
	return r
}

// solverAnswer takes a result that is proved.
func (t *thought) solverAnswer(ctx context.Context, r core.Result) analysis.Result {
	if r.Proof == mcts.Lost {
		r.Move = t.hardestToRefute(ctx, r.Cells)
	}
	return t.answer("solver", t.proved(r.Proof), r.Move)
}

// proved returns the score of a game that must end before the board is full.
func (t *thought) proved(proof mcts.Proof) search.Score {
	plies := t.position.Empty().Count()
	if t.result() != mcts.Unproved {
		plies = 0
	}
	return search.Score(proof) * search.Win(plies)
}

// answer expects a line, which is also the only candidate. Its first move may be NoCell.
func (t *thought) answer(source string, score search.Score, line ...rules.Cell) analysis.Result {
	a := analysis.Result{Move: line[0], Score: score, Source: source, Nodes: t.solved, Elapsed: time.Since(t.start)}
	if a.Move == rules.NoCell {
		return a
	}
	if a.PV = line; t.limits.Candidates > 0 {
		a.Candidates = []analysis.Candidate{{Move: a.Move, Score: a.Score, PV: a.PV}}
	}
	return a
}

// searched returns the answer of a search.
func (t *thought) searched(score search.Score, line ...rules.Cell) analysis.Result {
	switch {
	case score.IsWin():
		score = t.proved(mcts.Won)
	case score.IsLoss() && t.banned():
		score = -search.MaxGuess // a filled-in cell might yet win
	case score.IsLoss():
		if score = t.proved(mcts.Lost); !t.threats().Empty() {
			line = []rules.Cell{t.threats().First()}
		}
	}
	return t.answer("search", score, line...)
}
