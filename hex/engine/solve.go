package engine

import (
	"context"
	"sync/atomic"
	"time"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/search"
)

// Solve proves who wins, unless ctx ends first; then the Score is not proved. Only
// a win comes with a Move, which is not a banned one. It never reads the opening
// book. If progress is not nil, it hears each second how many nodes there have been.
func (e *Engine) Solve(ctx context.Context, p hex.Position, banned bitboard.Set128, progress func(nodes uint64)) Analysis {
	var nodes atomic.Uint64
	if progress != nil {
		defer everySecond(func() { progress(nodes.Load()) })()
	}
	t := &turn{Engine: e, position: p, board: board.New(p), allowed: p.Empty().AndNot(banned), start: time.Now()}
	score, move := t.solveAllowed(ctx, &nodes)
	t.solved = nodes.Load()
	return t.answer(move, score, "solver")
}

func (t *turn) solveAllowed(ctx context.Context, nodes *atomic.Uint64) (score search.Score, move bitboard.Set128) {
	p := t.position
	if winner, over := p.Winner(); over {
		return t.proof(winner), move
	}
	if wins := p.WinningCells(p.Turn()).And(t.allowed); !wins.Empty() {
		return search.Win(1), wins
	}
	if !t.board.Empty.Empty() {
		switch r := t.solver.Solve(ctx, &t.board, 0, nodes); {
		case !r.Solved:
			return search.Draw, move
		case hex.Player(r.Proof.Winner) != p.Turn():
			return t.proof(p.Turn().Other()), move
		case t.allowed.Has(int(r.Proof.Move)):
			return t.proof(p.Turn()), move.With(int(r.Proof.Move))
		}
	}
	// The winning move is banned, or fill-in left none to name: try the likeliest first.
	for rest := *t; !rest.allowed.Empty(); {
		move = bitboard.Cell128(rest.mostUrgent().First())
		next := board.New(p.After(hex.Cell(move.First())))
		if r := t.solver.Solve(ctx, &next, 0, nodes); !r.Solved {
			return search.Draw, bitboard.Set128{}
		} else if hex.Player(r.Proof.Winner) == p.Turn() {
			return t.proof(p.Turn()), move
		}
		rest.allowed = rest.allowed.AndNot(move)
	}
	return t.proof(p.Turn().Other()), bitboard.Set128{}
}

// everySecond calls tick until stop is called, and never afterwards.
func everySecond(tick func()) (stop func()) {
	stopping := make(chan struct{})
	go func() {
		for ticks := time.Tick(time.Second); ; {
			select {
			case <-ticks:
				tick()
			case <-stopping:
				return
			}
		}
	}()
	return func() { stopping <- struct{}{} }
}
