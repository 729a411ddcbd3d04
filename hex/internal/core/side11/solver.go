package side11

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"bitply/hex/internal/core"
	"bitply/hex/internal/neural"
	"bitply/search"
)

// Solver proves who wins, by a depth-first proof-number search that all threads share.
// Connections end its lines and narrow its moves, and each refuted move narrows them further.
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
	Memory    []byte       // zeros, at least 1 KB for each word of a set, for the table and the zones
	Templates *Templates   // nil for the built-in ones
	Guides    []*Evaluator // by thread; nil for the small network with a little cache
}

// NewSolver returns a solver with an empty table.
func NewSolver(options Options) *Solver {
	s, memory := new(Solver), options.Memory
	if options.Guides == nil {
		options.Guides = NewEvaluators(make([]byte, 256<<10), core.Running(neural.Small(), options.Threads)...)
	}
	for _, guide := range options.Guides {
		t := &Thread{solver: s, Guide: guide}
		t.hSearch.Templates = options.Templates
		t.zones = newZones(&memory, len(options.Memory)/len(options.Guides))
		t.zones.inbox = make(chan zone, 256)
		s.Threads = append(s.Threads, t)
	}
	s.store = newStore(memory)
	return s
}

// Result is [core.Result] in sets of this width.
type Result struct {
	Solved   bool
	Proof    Proof // if Solved, for the filled-in board
	Open     set
	Work     uint32
	Expanded uint64
	Estimate float32
}

func resultOf(b *Board, n *node) Result {
	if n.solved() {
		return Result{Solved: true, Proof: proofOf(b, n), Work: n.work}
	}
	return Result{Open: n.open, Work: n.work, Estimate: min(n.proof, n.disproof)}
}

// run holds the limits of a thread's search.
type run struct {
	ctx      context.Context
	budget   uint64
	expanded *atomic.Uint64
}

func (r *run) spent() bool {
	return search.Expired(r.ctx) || r.budget > 0 && r.expanded.Load() >= r.budget
}

// Prove searches until the board is solved, ctx ends, or the count in expanded reaches
// budget, if that is not 0. It always expands the board itself. Expanded may be nil.
func (t *Thread) Prove(ctx context.Context, b *Board, budget uint64, expanded *atomic.Uint64) Result {
	t.run = run{ctx, budget, cmp.Or(expanded, new(atomic.Uint64))}
	for {
		t.epoch, t.unwindTo = t.solver.strandings.Load(), len(t.frames)
		if n := t.visit(0, b, infinite, infinite); n.solved() || t.spent() {
			r := resultOf(b, &n)
			r.Expanded = t.expanded.Load()
			return r
		}
	}
}

// Solve is Prove on all threads, with the proofs of earlier turns.
func (s *Solver) Solve(ctx context.Context, b *Board, budget uint64, expanded *atomic.Uint64) Result {
	expanded = cmp.Or(expanded, new(atomic.Uint64))
	s.recall(b)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	results := make([]Result, len(s.Threads))
	search.RunThreads(len(s.Threads), func(thread int) {
		results[thread] = s.Threads[thread].Prove(ctx, b, budget, expanded)
		stop()
	}, stop)
	r := results[max(slices.IndexFunc(results, func(r Result) bool { return r.Solved }), 0)]
	r.Expanded = expanded.Load()
	return r
}

// Afresh is Prove on a thread that knows nothing, and keeps nothing.
func (s *Solver) Afresh(ctx context.Context, b *Board, budget uint64) Result {
	t, recent := s.Threads[0], s.Threads[0].zones
	defer func() { t.solver, t.zones = s, recent }()
	memory := make([]byte, 512<<10)
	t.zones = newZones(&memory, len(memory))
	t.solver = &Solver{store: newStore(memory)}
	return t.Prove(ctx, b, budget, nil)
}

// Known returns what the table has on a board, if anything. It is safe beside other calls.
func (s *Solver) Known(b *Board) (Result, bool) {
	n, found := s.store.find(b)
	if !found {
		return Result{}, false
	}
	return resultOf(b, &n), true
}
