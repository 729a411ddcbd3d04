package core

import (
	"context"
	"sync/atomic"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/internal/board"
	"bitply/hex/internal/cellset"
	"bitply/hex/rules"
	"bitply/search"
)

func (e *Core) Prove(ctx context.Context, p rules.Position, banned rules.Cells, progress func(nodes uint64)) analysis.Result {
	var nodes atomic.Uint64
	if progress != nil {
		defer everySecond(func() { progress(nodes.Load()) })()
	}
	t := e.newTurn(p, board.New(p), analysis.Limits{Banned: banned})
	score, move := t.solveAllowed(ctx, &nodes)
	t.solved = nodes.Load()
	return t.answer(move, score, "solver")
}

func (t *turn) solveAllowed(ctx context.Context, nodes *atomic.Uint64) (score search.Score, move set) {
	p := t.position
	if winner, over := p.Winner(); over {
		return t.proof(winner), move
	}
	if wins := t.wins(p.Turn()); !wins.Empty() {
		return search.Win(1), wins
	}
	if !t.board.Empty.Empty() {
		switch r := t.solver.Solve(ctx, &t.board, 0, nodes); {
		case !r.Solved:
			return search.Draw, move
		case rules.Player(r.Proof.Winner) != p.Turn():
			return t.proof(p.Turn().Other()), move
		case t.allowed.Has(int(r.Proof.Move)):
			return t.proof(p.Turn()), move.With(int(r.Proof.Move))
		}
	}
	// The winning move is banned, or fill-in left none to name: try the likeliest first.
	for rest := *t; !rest.allowed.Empty(); {
		move = cellset.Of(rest.mostUrgent().First())
		next := board.New(p.After(board.Cell(move.First())))
		if r := t.solver.Solve(ctx, &next, 0, nodes); !r.Solved {
			return search.Draw, set{}
		} else if rules.Player(r.Proof.Winner) == p.Turn() {
			return t.proof(p.Turn()), move
		}
		rest.allowed = rest.allowed.AndNot(move)
	}
	return t.proof(p.Turn().Other()), set{}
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
