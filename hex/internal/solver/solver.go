// Package solver proves who wins a Hex position, by a depth-first proof-number
// search that all threads share. Connections end its lines and narrow its moves,
// and each refuted move narrows them further.
package solver

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/vc"
)

// Solver runs one search at a time, and keeps what it proves.
type Solver struct {
	store   *store
	threads []*thread
	// recalled holds proofs from an earlier turn. They are matched against the
	// root and its children by their cells, not by key.
	recalled []Proof
}

// Options configures a Solver.
type Options struct {
	Threads    int
	TableBytes int
	Templates  *vc.Templates   // nil for the built-in ones
	Network    *neural.Network // orders the work; nil for the built-in one
}

// New returns a solver with an empty table.
func New(options Options) *Solver {
	s := &Solver{store: newStore(options.TableBytes)}
	for range options.Threads {
		t := &thread{evaluator: neural.NewEvaluator(cmp.Or(options.Network, neural.BuiltIn()))}
		t.survey.Own.Templates, t.survey.Other.Templates = options.Templates, options.Templates
		s.threads = append(s.threads, t)
	}
	return s
}

// Result is what a search has found.
type Result struct {
	Solved bool
	Proof  Proof // if Solved, for the filled-in board
	// Open holds the moves that are not refuted: if the mover can win, one of them does.
	Open     set
	Work     uint32 // the positions expanded below the board, in this search and earlier ones
	Expanded uint64
}

// run is what the threads of one search share.
type run struct {
	ctx      context.Context
	store    *store
	budget   uint64
	expanded *atomic.Uint64
	// strandings counts the times that a node was solved above a working thread.
	strandings atomic.Uint32
	over       atomic.Bool
}

// spent reads the deadline itself, since a timer can be late when every core is busy.
func (r *run) spent() bool {
	deadline, hasDeadline := r.ctx.Deadline()
	return r.over.Load() || r.ctx.Err() != nil || hasDeadline && !time.Now().Before(deadline) ||
		r.budget > 0 && r.expanded.Load() >= r.budget
}

// Solve searches until the board is solved, ctx ends, or it has expanded budget
// positions, if that is not 0. It counts them in expanded, if that is not nil.
// A panic in any thread is raised again in the caller.
func (s *Solver) Solve(ctx context.Context, b *board.Board, budget uint64, expanded *atomic.Uint64) Result {
	r := &run{ctx: ctx, store: s.store, budget: budget, expanded: cmp.Or(expanded, new(atomic.Uint64))}
	s.recall(b)
	var answer atomic.Pointer[node]
	var failure atomic.Pointer[any]
	var threads sync.WaitGroup
	for _, t := range s.threads {
		threads.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.CompareAndSwap(nil, &cause)
				}
				r.over.Store(true)
			}()
			t.run = r
			for again := true; again; again = answer.Load() == nil && !r.spent() {
				t.epoch = r.strandings.Load()
				if n := t.visit(0, b, infinite, infinite); n.solved() {
					answer.Store(&n)
				}
			}
		})
	}
	threads.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
	if n := answer.Load(); n != nil {
		return Result{Solved: true, Proof: proofOf(b, n), Work: n.work, Expanded: r.expanded.Load()}
	}
	root := &s.threads[0].frames[0]
	return Result{Open: root.open(), Work: root.node.work, Expanded: r.expanded.Load()}
}

// Known returns the board's proof, if there is one already. It is safe beside other calls.
func (s *Solver) Known(b *board.Board) (Proof, bool) {
	n, found := s.store.find(b)
	if !found || !n.solved() {
		return Proof{}, false
	}
	return proofOf(b, &n), true
}

// recall settles the board from an earlier turn's proof that covers it, or covers
// a position one move on that is lost for the opponent.
func (s *Solver) recall(b *board.Board) {
	for i := range s.recalled {
		if p := &s.recalled[i]; p.covers(b) && (p.Winner != p.Turn || b.Empty.Has(int(p.Move))) {
			n := p.node(b)
			s.store.keep(&n, 0)
			return
		}
	}
	for cell := range b.Empty.Cells() {
		next := *b
		next.Play(cell)
		for i := range s.recalled {
			if p := &s.recalled[i]; p.Winner == uint8(b.Turn) && p.covers(&next) {
				n := settled(b, b.Turn, p.Cells.And(next.Empty).Or(next.Captured(b.Turn, b)), uint8(cell), p.Work)
				s.store.keep(&n, 0)
				return
			}
		}
	}
}

// Proofs returns at most limit proofs that could still apply after a position,
// the costliest first.
func (s *Solver) Proofs(p hex.Position, limit int) (proofs []Proof) {
	for i := range s.store.proofs {
		for k := range proofWays {
			// A proof of one expansion is found again as fast as it is read.
			if proof := &s.store.proofs[i][k]; proof.Work > 1 && int(proof.Width) == p.Size().Width() && int(proof.Height) == p.Size().Height() &&
				!proof.Cells.Or(proof.Stones).Meets(p.Stones(hex.Player(proof.Winner).Other())) {
				proofs = append(proofs, *proof)
			}
		}
	}
	slices.SortFunc(proofs, func(a, b Proof) int { return cmp.Compare(b.Work, a.Work) })
	return proofs[:min(len(proofs), limit)]
}

// Learn takes proofs for one size of board from an earlier turn.
func (s *Solver) Learn(size hex.Size, proofs []Proof) {
	s.recalled = proofs
	for _, p := range proofs {
		s.store.keepProof(board.StonesKey(size, hex.Player(p.Winner), p.Stones), p)
	}
}
