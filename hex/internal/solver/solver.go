// Package solver proves who wins a Hex position, by a depth-first proof-number
// search that all threads share. Connections end its lines and narrow its moves,
// and each refuted move narrows them further.
package solver

import (
	"cmp"
	"context"
	"log"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	_ "bitply/bitboard" // or Go would not inline the methods of its sets
	"bitply/hex/internal/board"
	"bitply/hex/internal/eval"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/vc"
	"bitply/hex/rules"
)

// Solver keeps what its threads prove.
type Solver struct {
	// Threads work together in Solve. At other times each can prove positions alone.
	Threads []*Thread

	store *store
	// strandings counts the times that a node was solved above a working thread.
	strandings atomic.Uint32
	// recalled holds proofs from an earlier turn. They are matched against the
	// root and its children by their cells, not by key.
	recalled []Proof
}

// Options configures a Solver.
type Options struct {
	Threads   int
	Memory    []byte        // zeros, at least 1 KB for each word of a set, for the table
	Templates *vc.Templates // nil for the built-in ones
	Guide     *eval.Cache   // nil for a little one of the small network
	Cache     *eval.Cache   // for each Thread.Evaluator; nil for Guide
}

// New returns a solver with an empty table.
func New(options Options) *Solver {
	s := &Solver{store: newStore(options.Memory)}
	if options.Guide == nil {
		options.Guide = eval.NewCache(make([]byte, 256<<10), eval.Running(neural.Small()))
	}
	for range options.Threads {
		t := &Thread{solver: s, Guide: options.Guide.NewEvaluator()}
		if t.Evaluator = t.Guide; options.Cache != nil {
			t.Evaluator = options.Cache.NewEvaluator()
		}
		t.hSearch.Templates, t.zones.inbox = options.Templates, make(chan zone, 256)
		s.Threads = append(s.Threads, t)
	}
	return s
}

// Result is what is known of a position.
type Result struct {
	Solved bool
	Proof  Proof // if Solved, for the filled-in board
	// Open holds the moves that are not refuted: if the mover can win, one of them does.
	Open     set
	Work     uint32 // the positions expanded below the board, in this search and earlier ones
	Expanded uint64
}

func resultOf(b *board.Board, n *node) Result {
	if n.solved() {
		return Result{Solved: true, Proof: proofOf(b, n), Work: n.work}
	}
	return Result{Open: n.open, Work: n.work}
}

// run holds the limits of a thread's search.
type run struct {
	ctx      context.Context
	budget   uint64
	expanded *atomic.Uint64
}

// spent reads the deadline itself, since a timer can be late when every core is busy.
func (r *run) spent() bool {
	deadline, hasDeadline := r.ctx.Deadline()
	return r.ctx.Err() != nil || hasDeadline && !time.Now().Before(deadline) || r.budget > 0 && r.expanded.Load() >= r.budget
}

// Prove searches until the board is solved, ctx ends, or the count in expanded reaches
// budget, if that is not 0. It always expands the board itself.
func (t *Thread) Prove(ctx context.Context, b *board.Board, budget uint64, expanded *atomic.Uint64) Result {
	t.run = run{ctx, budget, expanded}
	for {
		t.epoch, t.unwindTo = t.solver.strandings.Load(), len(t.frames)
		if n := t.visit(0, b, infinite, infinite); n.solved() || t.spent() {
			return resultOf(b, &n)
		}
	}
}

// Solve is Prove on all threads, with the proofs of earlier turns. Expanded may be nil.
// A panic in any thread is logged with its stack, and raised again in the caller.
func (s *Solver) Solve(ctx context.Context, b *board.Board, budget uint64, expanded *atomic.Uint64) Result {
	expanded = cmp.Or(expanded, new(atomic.Uint64))
	s.recall(b)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	results := make([]Result, len(s.Threads))
	var failure atomic.Pointer[any]
	var threads sync.WaitGroup
	for i, t := range s.Threads {
		threads.Go(func() {
			defer func() {
				if cause := recover(); cause != nil && failure.CompareAndSwap(nil, &cause) {
					log.Printf("panic in the solver: %v\n%s", cause, debug.Stack())
				}
				stop()
			}()
			results[i] = t.Prove(ctx, b, budget, expanded)
		})
	}
	threads.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
	r := results[max(slices.IndexFunc(results, func(r Result) bool { return r.Solved }), 0)]
	r.Expanded = expanded.Load()
	return r
}

// Afresh is Solve on one thread that knows nothing, and keeps nothing. Only so is the
// work comparable between positions, since each proof makes later ones cheaper.
func (s *Solver) Afresh(ctx context.Context, b *board.Board, budget uint64) Result {
	t, recent := s.Threads[0], s.Threads[0].zones
	defer func() { t.solver, t.zones = s, recent }()
	t.solver, t.zones = &Solver{store: newStore(make([]byte, 256<<10))}, zones{}
	var expanded atomic.Uint64
	r := t.Prove(ctx, b, budget, &expanded)
	r.Expanded = expanded.Load()
	return r
}

// Known returns what the table has on a board, if anything. It is safe beside other calls.
func (s *Solver) Known(b *board.Board) (Result, bool) {
	n, found := s.store.find(b)
	if !found {
		return Result{}, false
	}
	return resultOf(b, &n), true
}

// recall settles the board from an earlier turn's proof that covers it, or covers
// a position one move on that is lost for the opponent.
func (s *Solver) recall(b *board.Board) {
	for i := range s.recalled {
		if p := &s.recalled[i]; p.covers(b) && (p.Winner != p.Turn || b.Empty.Has(int(p.Move))) {
			n := p.node(b)
			s.store.keep(&n)
			return
		}
	}
	usable := slices.DeleteFunc(slices.Clone(s.recalled), func(p Proof) bool {
		return p.Winner != uint8(b.Turn) || p.Turn == p.Winner || p.Cells.Meets(b.Stones[b.Turn.Other()])
	})
	for cell := range b.Empty.Cells() {
		next := *b
		next.Play(cell)
		for i := range usable {
			if p := &usable[i]; p.covers(&next) {
				n := solvedNode(b, b.Turn, p.Cells.And(next.Empty).Or(next.Captured(b.Turn, b)), index(cell), p.Work)
				s.store.keep(&n)
				return
			}
		}
	}
}

// Proofs returns at most limit proofs that could still apply after a position,
// the costliest first.
func (s *Solver) Proofs(p rules.Position, limit int) (proofs []Proof) {
	stones := [2]set{board.Pack(p.Stones(rules.Black)), board.Pack(p.Stones(rules.White))}
	for kept := range s.store.proofs.All() {
		for i := range kept {
			// A proof of one expansion is found again as fast as it is read.
			if proof := &kept[i]; proof.Work > 1 && int(proof.Width) == p.Size().Width() && int(proof.Height) == p.Size().Height() &&
				!proof.Cells.Or(proof.Stones).Meets(stones[proof.Winner&1^1]) {
				proofs = append(proofs, *proof)
			}
		}
	}
	slices.SortFunc(proofs, func(a, b Proof) int { return cmp.Compare(b.Work, a.Work) })
	return proofs[:min(len(proofs), limit)]
}

// Learn takes proofs for one size of board from an earlier turn.
func (s *Solver) Learn(size rules.Size, proofs []Proof) {
	s.recalled = proofs
	for _, p := range proofs {
		s.store.keepProof(board.StonesKey(size, rules.Player(p.Winner), p.Stones), p)
	}
}
