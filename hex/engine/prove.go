package engine

import (
	"context"
	"sync/atomic"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/internal/strategy"
	"bitply/hex/rules"
	"bitply/search"
	"bitply/search/mcts"
)

// Prove finds who wins, unless ctx ends first; then the Score is not proved. Only a win
// comes with a Move, which is not a banned one. It never reads the opening book.
func (e *Engine) Prove(ctx context.Context, p rules.Position, job analysis.Job) analysis.Result {
	t := e.newThought(p, analysis.Limits{Banned: job.Banned})
	var nodes atomic.Uint64
	if job.Progress != nil {
		defer everySecond(func() { job.Progress(nodes.Load()) })()
	}
	if job.UsesProof {
		if advice := strategy.BuiltIn().Advise(p); advice.Won && p.Turn() == rules.White {
			return t.answer("book", t.proved(mcts.Lost), rules.NoCell)
		} else if advice.Won && t.result() == mcts.Unproved {
			if move, source := t.follow(ctx, advice, 0); move != rules.NoCell {
				return t.answer(source, t.proved(mcts.Won), move)
			}
		}
	}
	if t.result() != mcts.Unproved {
		return t.answer("solver", t.proved(t.result()), rules.NoCell)
	} else if wins := t.wins(p.Turn()); !wins.Empty() {
		return t.answer("solver", search.Win(1), wins.First())
	}
	proof, move := t.solveAllowed(ctx, job, &nodes)
	t.solved += nodes.Load()
	return t.answer("solver", t.proved(proof), move)
}

// Checkpoint returns the solver's work so far, for Resume. A job's Progress may call it.
func (e *Engine) Checkpoint() []byte {
	e.prepared()
	return e.solver.Checkpoint()
}

// Resume takes in a checkpoint of work on this size of board, beside any others.
func (e *Engine) Resume(data []byte, size rules.Size) error {
	e.prepare(size)
	return e.solver.Resume(data)
}

func (t *thought) solveAllowed(ctx context.Context, job analysis.Job, nodes *atomic.Uint64) (mcts.Proof, rules.Cell) {
	if t.board.Result() == mcts.Unproved {
		var budget uint64
		if job.Shards > 1 {
			if move := t.solveShard(ctx, job, nodes); move != rules.NoCell {
				return mcts.Won, move
			}
			budget = nodes.Load() + 1 // enough to see whether the shards have refuted every move
		}
		if r := t.solver.Solve(ctx, t.board, budget, nodes); r.Proof != mcts.Won {
			return r.Proof, rules.NoCell
		} else if t.allowed.Has(r.Move) {
			return mcts.Won, r.Move
		}
	}
	// The winning move is banned, or fill-in left none to name: try the likeliest first.
	for rest := t.allowed; !rest.Empty(); {
		move := t.mostUrgent(rest)
		switch t.solver.Solve(ctx, t.core.Filled(t.position.After(move)), 0, nodes).Proof {
		case mcts.Unproved:
			return mcts.Unproved, rules.NoCell
		case mcts.Lost:
			return mcts.Won, move
		}
		rest = rest.Without(move)
	}
	return mcts.Lost, rules.NoCell
}

// solveShard solves the position after each of the shard's moves, the likeliest first,
// until one wins. It leaves out those that a refutation has answered too.
func (t *thought) solveShard(ctx context.Context, job analysis.Job, nodes *atomic.Uint64) (winning rules.Cell) {
	root, empty := t.solver.Solve(ctx, t.board, nodes.Load()+1, nodes), t.board.Empty()
	ranked, open := t.solver.Guide().Evaluate(t.board).Ranked(nil, empty, empty.Count()), root.Cells.And(t.allowed)
	for i := job.Shard; i < len(ranked) && root.Proof == mcts.Unproved; i += job.Shards {
		if !open.Has(ranked[i]) {
			continue
		}
		next := t.board.After(ranked[i])
		r := t.solver.Solve(ctx, next, 0, nodes)
		if r.Proof == mcts.Unproved {
			break
		} else if r.Proof == mcts.Lost {
			return ranked[i]
		}
		open = open.And(r.Cells.Or(captured(next, next.Turn(), empty)))
	}
	return rules.NoCell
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
