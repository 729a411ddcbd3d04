// Code generated from hex/internal/core/solve.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package core

import (
	"context"
	"sync/atomic"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/internal/strategy"
	"bitply/hex/internal/wide/side15/board"
	"bitply/hex/internal/wide/side15/cellset"
	"bitply/hex/rules"
	"bitply/search"
)

func (e *Core) Prove(ctx context.Context, p rules.Position, job analysis.Job) analysis.Result {
	var nodes atomic.Uint64
	if job.Progress != nil {
		defer everySecond(func() { job.Progress(nodes.Load()) })()
	}
	t := e.newTurn(p, board.New(p), analysis.Limits{Banned: job.Banned})
	if job.UsesProof {
		if advice := strategy.BuiltIn().Advise(p); advice.Won && p.Turn() == rules.White {
			return t.answer(set{}, t.proof(rules.Black), "book")
		} else if _, over := p.Winner(); advice.Won && !over {
			if move, source := t.follow(ctx, advice, 0); !move.Empty() {
				return t.answer(move, t.proof(rules.Black), source)
			}
		}
	}
	score, move := t.solveAllowed(ctx, job, &nodes)
	t.solved += nodes.Load()
	return t.answer(move, score, "solver")
}

func (e *Core) Checkpoint() []byte       { return e.solver.Checkpoint() }
func (e *Core) Resume(data []byte) error { return e.solver.Resume(data) }

func (t *turn) solveAllowed(ctx context.Context, job analysis.Job, nodes *atomic.Uint64) (score search.Score, move set) {
	p := t.position
	if winner, over := p.Winner(); over {
		return t.proof(winner), move
	}
	if wins := t.wins(p.Turn()); !wins.Empty() {
		return search.Win(1), wins
	}
	if !t.board.Empty.Empty() {
		var budget uint64
		if job.Shards > 1 {
			if move = t.solveShard(ctx, job, nodes); !move.Empty() {
				return t.proof(p.Turn()), move
			}
			budget = nodes.Load() + 1 // enough to see whether the shards have refuted every move
		}
		switch r := t.solver.Solve(ctx, &t.board, budget, nodes); {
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

// solveShard solves the position after each of the shard's moves, the likeliest first,
// until one wins. It leaves out those that a refutation has answered too.
func (t *turn) solveShard(ctx context.Context, job analysis.Job, nodes *atomic.Uint64) (winning set) {
	open := t.solver.Solve(ctx, &t.board, nodes.Load()+1, nodes).Open
	ranked := make([]cellset.Index, t.board.Empty.Count())
	t.solver.Threads[0].Guide.Evaluate(&t.board).Rank(ranked, t.board.Empty)
	for i := job.Shard; i < len(ranked); i += job.Shards {
		if cell := int(ranked[i]); open.Has(cell) && t.allowed.Has(cell) {
			next := t.board
			next.Play(cell)
			r := t.solver.Solve(ctx, &next, 0, nodes)
			if !r.Solved {
				break
			} else if rules.Player(r.Proof.Winner) == t.board.Turn {
				return winning.With(cell)
			}
			open = open.And(r.Proof.Cells.Or(next.Captured(next.Turn, &t.board)))
		}
	}
	return winning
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
