package engine

import (
	"context"
	"slices"
	"time"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/book"
	"bitply/search"
	"bitply/search/mcts"
)

// turn is the work on one move.
type turn struct {
	*Engine
	position hex.Position
	board    board.Board
	allowed  bitboard.Set128
	limits   Limits
	start    time.Time
	solved   uint64 // the solver's nodes
}

// Think returns a move, however soon ctx ends, with what is known of the result.
func (e *Engine) Think(ctx context.Context, p hex.Position, limits Limits) Analysis {
	t := &turn{Engine: e, position: p, board: e.filledIn(p), allowed: p.Empty().AndNot(limits.Banned), limits: limits, start: time.Now()}
	if limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.Time)
		defer cancel()
	}
	a := t.think(ctx)
	e.expected, e.expectedFrom, e.root = a.PV, p, t.board
	return a
}

// filledIn reaches p from the last root if it is at most two moves on. Fill-in depends
// on the order of moves, and only so does it give the boards that the graph knows.
func (e *Engine) filledIn(p hex.Position) board.Board {
	b, reached := e.root, e.expectedFrom
	for moves := 0; moves < 2 && b.Size == p.Size(); moves++ {
		added := p.Stones(b.Turn).AndNot(reached.Stones(b.Turn))
		if added.Count() != 1 || !added.Within(b.Empty) {
			break
		}
		b.Play(added.First())
		reached = reached.After(hex.Cell(added.First()))
	}
	if reached != p || b.Size != p.Size() {
		return board.New(p)
	}
	return b
}

func (t *turn) think(ctx context.Context) Analysis {
	p := t.position
	winner, over := p.Winner()
	switch wins := p.WinningCells(p.Turn()).And(t.allowed); {
	case over:
		a := t.answer(t.allowed, t.proof(winner), "rules")
		a.PV = nil
		return a
	case t.allowed.Empty():
		return t.answer(t.allowed, search.Draw, "rules")
	case !wins.Empty():
		return t.answer(wins, search.Win(1), "rules")
	case t.random.Float64() < handicaps[t.options.Level].random:
		cells := slices.Collect(t.allowed.Cells())
		return t.answer(bitboard.Cell128(cells[t.random.IntN(len(cells))]), search.Draw, "rules")
	}
	// Connections without fill-in name a real stone, so they end a won game soonest.
	plain, own := board.Unfilled(p), &t.hSearch.Own
	if own.Build(&plain, p.Turn()); own.Threat.Semi && t.allowed.Has(own.Threat.Key) {
		return t.answer(bitboard.Cell128(own.Threat.Key), t.proof(p.Turn()), "solver")
	}
	if cell, found := book.Move(p, t.allowed); found && t.options.Level == Best && !t.options.NoBook {
		return t.answer(bitboard.Cell128(int(cell)), search.Draw, "book")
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
	if o := t.options; o.AlphaBeta || o.Level != Best || t.limits.Depth > 0 || o.Search.Algorithm != search.Full || o.Search.Without != 0 {
		return t.searchAlphaBeta(ctx)
	}
	return t.searchBestFirst(ctx)
}

// banned reports whether some moves are not allowed. The solver then has no say at the
// root: it leaves moves out for the sake of better ones, which might be banned.
func (t *turn) banned() bool { return t.allowed != t.position.Empty() }

// solveRoot lets the solver expand so many positions, and returns its answer if it has one.
func (t *turn) solveRoot(ctx, limited context.Context, nodes uint64) (a Analysis, open bitboard.Set128) {
	r := t.solver.Solve(limited, &t.board, nodes, nil)
	switch t.solved += r.Expanded; {
	case !r.Solved:
		return a, r.Open
	case hex.Player(r.Proof.Winner) == t.position.Turn():
		return t.answer(bitboard.Cell128(int(r.Proof.Move)), t.proof(t.position.Turn()), "solver"), open
	}
	return t.answer(t.hardestToRefute(ctx, r.Proof.Cells), t.proof(t.position.Turn().Other()), "solver"), open
}

// proof returns the score of a game that must end before the board is full.
func (t *turn) proof(winner hex.Player) search.Score {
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
func (t *turn) answer(cells bitboard.Set128, score search.Score, source string) Analysis {
	a := Analysis{Move: hex.NoCell, Score: score, Source: source, Nodes: t.solved, Elapsed: time.Since(t.start)}
	if !cells.Empty() {
		a.Move = hex.Cell(cells.First())
		a.PV = []hex.Cell{a.Move}
	}
	return a
}

// searched returns the answer of a search, whose line must have a move.
func searched[Move search.Move | mcts.Move](t *turn, pv []Move, score search.Score) Analysis {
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
	a := t.answer(bitboard.Cell128(int(pv[0])), score, "search")
	for _, move := range pv[1:] {
		a.PV = append(a.PV, hex.Cell(move))
	}
	return a
}
