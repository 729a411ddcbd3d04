package core

import (
	"cmp"
	"context"
	"slices"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/internal/board"
	"bitply/hex/internal/book"
	"bitply/hex/internal/cellset"
	"bitply/hex/internal/setup"
	"bitply/hex/internal/timeman"
	"bitply/hex/rules"
	"bitply/search"
)

// turn is the work on one move.
type turn struct {
	*Core
	position rules.Position
	board    board.Board
	allowed  cellset.Set
	limits   analysis.Limits
	handicap setup.Handicap
	weighs   bool // only the score is wanted
	start    time.Time
	solved   uint64 // the solver's nodes
}

func (e *Core) newTurn(p rules.Position, b board.Board, limits analysis.Limits) *turn {
	t := &turn{Core: e, position: p, board: b, allowed: board.Pack(p.Empty().AndNot(limits.Banned)), limits: limits, start: time.Now()}
	if !limits.Analyse {
		t.handicap = e.Handicap
	}
	return t
}

func (e *Core) Search(ctx context.Context, p rules.Position, limits analysis.Limits) analysis.Result {
	t := e.newTurn(p, e.filledIn(p), limits)
	if limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.Time)
		defer cancel()
	}
	a := t.think(ctx)
	e.expected, e.expectedFrom, e.root = a.PV, p, t.board
	return a
}

// Weigh is Search for the score alone.
func (e *Core) Weigh(ctx context.Context, p rules.Position, playouts uint64) analysis.Result {
	t := e.newTurn(p, board.New(p), analysis.Limits{Playouts: playouts, Exhaustive: true, Analyse: true})
	t.weighs = true
	return t.think(ctx)
}

// filledIn reaches p from the last root if it is at most two moves on. Fill-in depends
// on the order of moves, and only so does it give the boards that the graph knows.
func (e *Core) filledIn(p rules.Position) board.Board {
	b, reached := e.root, e.expectedFrom
	for moves := 0; moves < 2 && b.Size == p.Size(); moves++ {
		added := p.Stones(b.Turn).AndNot(reached.Stones(b.Turn))
		if added.Count() != 1 || !b.Empty.Has(board.Number(added.First())) {
			break
		}
		b.Play(board.Number(added.First()))
		reached = reached.After(added.First())
	}
	if reached != p || b.Size != p.Size() {
		return board.New(p)
	}
	return b
}

// wins returns the allowed cells where one stone would win for the player.
func (t *turn) wins(player rules.Player) set {
	return board.Pack(t.position.WinningCells(player)).And(t.allowed)
}

func (t *turn) think(ctx context.Context) analysis.Result {
	p := t.position
	winner, over := p.Winner()
	switch wins := t.wins(p.Turn()); {
	case over:
		a := t.answer(t.allowed, t.proof(winner), "rules")
		a.PV, a.Candidates = nil, nil
		return a
	case t.allowed.Empty():
		return t.answer(t.allowed, search.Draw, "rules")
	case !wins.Empty():
		return t.answer(wins, search.Win(1), "rules")
	case t.Random.Float64() < t.handicap.Random:
		cells := slices.Collect(t.allowed.Cells())
		return t.answer(cellset.Of(cells[t.Random.IntN(len(cells))]), search.Draw, "rules")
	}
	// Connections without fill-in name a real stone, so they end a won game soonest.
	plain, own := board.Unfilled(p), &t.hSearch.Own
	if own.Build(&plain, p.Turn()); own.Threat.Semi && t.allowed.Has(own.Threat.Key) {
		return t.answer(cellset.Of(own.Threat.Key), t.proof(p.Turn()), "solver")
	}
	if a, found := t.byStrategy(ctx); found {
		return a
	}
	if a, found := t.fromBook(ctx); found {
		return a
	}
	if winner, over := t.board.Winner(); over {
		return t.answer(t.mostUrgent(), t.proof(winner), "solver")
	}
	if !t.allowed.Meets(t.board.Empty) {
		return t.answer(t.mostUrgent(), search.Draw, "rules")
	}
	if t.limits.Progress != nil {
		t.limits.Progress(t.answer(t.mostUrgent(), search.Draw, "rules"))
	}
	switch {
	case t.handicap.Playouts > 0:
		return t.byShortSearch(ctx)
	case t.handicap.Temperature > 0:
		return t.byPolicy()
	case t.UsesAlphaBeta || t.handicap.Depth > 0 || t.limits.Depth > 0:
		return t.searchAlphaBeta(ctx)
	}
	return t.searchBestFirst(ctx)
}

// fromBook answers only where more thought went into the book than this move can have.
func (t *turn) fromBook(ctx context.Context) (a analysis.Result, found bool) {
	if !t.UsesBook || t.limits.Analyse {
		return a, false
	}
	playouts := timeman.Playouts(ctx, cmp.Or(t.limits.Playouts, t.limits.Nodes), len(t.games), t.position.Size())
	cell, score, found := book.Move(t.position, t.position.Empty().AndNot(t.limits.Banned), playouts)
	if !found {
		return a, false
	} else if score.IsWin() {
		score = t.proof(t.position.Turn())
	}
	return t.answer(cellset.Of(board.Number(cell)), score, "book"), true
}

// banned reports whether some moves are not allowed. The solver then has no say at the
// root: it leaves moves out for the sake of better ones, which might be banned.
func (t *turn) banned() bool { return t.allowed.Count() != t.position.Empty().Count() }

// solveRoot lets the solver expand so many positions, and returns its answer if it has one.
func (t *turn) solveRoot(ctx, limited context.Context, nodes uint64) (a analysis.Result, open set) {
	r := t.solver.Solve(limited, &t.board, nodes, nil)
	switch t.solved += r.Expanded; {
	case !r.Solved:
		return a, r.Open
	case rules.Player(r.Proof.Winner) == t.position.Turn():
		return t.answer(cellset.Of(int(r.Proof.Move)), t.proof(t.position.Turn()), "solver"), open
	}
	return t.answer(t.hardestToRefute(ctx, r.Proof.Cells), t.proof(t.position.Turn().Other()), "solver"), open
}

// proof returns the score of a game that must end before the board is full.
func (t *turn) proof(winner rules.Player) search.Score {
	plies := t.position.Empty().Count()
	if _, over := t.position.Winner(); over {
		plies = 0
	}
	if winner == t.position.Turn() {
		return search.Win(plies)
	}
	return search.Loss(plies)
}

// answer plays the first of some cells.
func (t *turn) answer(cells set, score search.Score, source string) analysis.Result {
	a := analysis.Result{Move: rules.NoCell, Score: score, Source: source, Nodes: t.solved, Elapsed: time.Since(t.start)}
	if !cells.Empty() {
		t.expect(&a, []int{cells.First()})
	}
	return a
}

// expect gives an answer its line, and makes that its only candidate.
func (t *turn) expect(a *analysis.Result, line []int) {
	a.Move, a.PV = board.Cell(line[0]), cellsOf(line)
	if t.limits.Candidates > 0 {
		a.Candidates = []analysis.Candidate{{Move: a.Move, Score: a.Score, PV: a.PV}}
	}
}

func cellsOf(line []int) (cells []rules.Cell) {
	for _, cell := range line {
		cells = append(cells, board.Cell(cell))
	}
	return cells
}

// searched returns the answer of a search, whose line must have a move.
func (t *turn) searched(line []int, score search.Score) analysis.Result {
	switch {
	case score.IsWin():
		score = t.proof(t.position.Turn())
	case score.IsLoss() && t.banned():
		score = -search.MaxGuess // a filled-in cell might yet win
	case score.IsLoss():
		score = t.proof(t.position.Turn().Other())
	}
	if threats := t.threats(); score.IsLoss() && !threats.Empty() {
		return t.answer(threats, score, "search")
	}
	a := t.answer(set{}, score, "search")
	t.expect(&a, line)
	return a
}
