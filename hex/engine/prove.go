package engine

import (
	"context"
	"time"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/neural"
)

// solverShare is the part of a turn that goes to the solver. It solves most boards
// up to 7x7, and seldom a large one that the network thinks is even.
func (t *turn) solverShare() float64 {
	switch {
	case t.board.Empty.Count() <= 50:
		return 0.7
	case t.position.Size().Cells().Count()-t.position.Empty().Count() < 6:
		return 0
	}
	const lopsided = 2 // in log-odds
	var j neural.Judgement
	if t.evaluator.Judge(&t.board, &j); max(j.Odds, -j.Odds) >= lopsided {
		return 0.4
	}
	return 0.08
}

// unlimitedTurn stands in for the turn's length when it has no limit at all.
const unlimitedTurn = 10 * time.Second

// share returns a part of the turn's time and nodes, as limits for the solver.
func (t *turn) share(ctx context.Context, part float64) (_ context.Context, _ context.CancelFunc, nodes uint64) {
	if t.limits.Nodes > 0 {
		nodes = uint64(part*float64(t.limits.Nodes)) + 1
	}
	left := unlimitedTurn
	if deadline, timed := ctx.Deadline(); timed {
		left = time.Until(deadline)
	} else if nodes > 0 {
		return ctx, func() {}, nodes
	}
	ctx, cancel := context.WithTimeout(ctx, time.Duration(part*float64(left)))
	return ctx, cancel, nodes
}

// prove returns either a proved answer, or the moves that are left to search.
func (t *turn) prove(ctx context.Context) (choices bitboard.Set128, a Analysis) {
	part := t.solverShare()
	if _, timed := ctx.Deadline(); t.options.Level != Best || t.limits.Depth > 0 && t.limits.Nodes == 0 && !timed {
		part = 0
	}
	limited, cancel, nodes := t.share(ctx, part)
	defer cancel()
	if part == 0 {
		nodes = 1 // still enough for the position's own connections
	}
	if t.limits.Progress != nil {
		t.limits.Progress(t.answer(t.mostUrgent(), 0, "rules"))
	}
	r := t.knowledge.Solver.Solve(limited, &t.board, nodes, nil)
	switch t.solved = r.Expanded; {
	case !r.Solved:
		return r.Open, Analysis{}
	case hex.Player(r.Proof.Winner) == t.position.Turn():
		return choices, t.answer(bitboard.Cell128(int(r.Proof.Move)), t.proof(t.position.Turn()), "solver")
	}
	return choices, t.answer(t.hardestToAnswer(ctx, r.Proof.Cells), t.proof(t.position.Turn().Other()), "solver")
}

// threats returns the allowed cells where the opponent would win at once.
func (t *turn) threats() bitboard.Set128 {
	return t.position.WinningCells(t.position.Turn().Other()).And(t.allowed)
}

// mostUrgent returns one allowed cell without looking ahead: a block, or else
// the network's choice on the board as it stands.
func (t *turn) mostUrgent() bitboard.Set128 {
	if threats := t.threats(); !threats.Empty() {
		return threats
	}
	plain, s, cells := board.Unfilled(t.position), t.survey, t.allowed
	s.Own.Build(&plain, plain.Turn)
	s.Other.Build(&plain, plain.Turn.Other())
	for _, narrower := range []bitboard.Set128{s.Other.Threat.Carrier, s.Other.Threat.MustPlay} {
		if narrower.Meets(cells) {
			cells = cells.And(narrower)
		}
	}
	var j neural.Judgement
	t.evaluator.Judge(&plain, &j)
	best := []uint8{uint8(cells.First())}
	j.Rank(best, cells.And(j.Moves))
	return bitboard.Cell128(int(best[0]))
}

// hardestToAnswer picks, in a lost position, the move whose refutation takes the
// most work to find and then the most cells to carry out. A move outside the
// cells of the opponent's proof would change nothing.
func (t *turn) hardestToAnswer(ctx context.Context, cells bitboard.Set128) bitboard.Set128 {
	if cells.Empty() || !t.threats().Empty() {
		return t.mostUrgent()
	}
	best, hardest := 0, -1
	for cell := range cells.Cells() {
		next := t.board
		next.Play(cell)
		limited, cancel, nodes := t.share(ctx, 0.8/float64(cells.Count()))
		r := t.knowledge.Solver.Solve(limited, &next, nodes, nil)
		cancel()
		t.solved += r.Expanded
		if difficulty := int(r.Work)<<7 + r.Proof.Cells.Count(); difficulty > hardest {
			best, hardest = cell, difficulty
		}
	}
	return bitboard.Cell128(best)
}
