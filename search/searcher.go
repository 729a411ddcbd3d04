package search

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"
)

// Algorithm selects the search. The plain ones use one thread and no table.
type Algorithm int

// The algorithms.
const (
	Full      Algorithm = iota // parallel principal-variation search
	Minimax                    // plain minimax
	AlphaBeta                  // plain alpha-beta, in the game's own move order
)

// Features is a set of parts of the full search.
type Features uint8

// The parts that can be turned off, to measure what they save.
const (
	Table Features = 1 << iota
	Ordering
	CycleCuts
)

// Bounds on Options.
const (
	DefaultHashMB = 64
	MaxHashMB     = 1 << 16
	MaxThreads    = 256
)

// Options configures a Searcher. The zero value gives the strongest search.
type Options struct {
	Threads   int // 0 means GOMAXPROCS
	HashMB    int // 0 means DefaultHashMB
	HashKB    int // if set, replaces HashMB, for tables under a megabyte
	Algorithm Algorithm
	Without   Features
}

// Limits bounds one search; a zero field sets no limit. With one thread and
// no Time, a new or cleared Searcher always gives the same result.
type Limits struct {
	Time  time.Duration
	Depth int
	// Nodes can be passed by the last plies below the position in hand.
	Nodes uint64
	// Progress is called after each finished iteration, one call at a time. The
	// search waits for it.
	Progress func(Result)
}

// Result is the outcome of a search.
type Result struct {
	// Move is legal however early the search stopped; NoMove if the game is over.
	Move Move
	// Score, if proved, is true, though the end may come sooner unless Exact.
	Score Score
	// Exact says that Score has the distance under best play, which Move keeps.
	Exact   bool
	Depth   int // of the deepest finished iteration
	Nodes   uint64
	Elapsed time.Duration
	PV      []Move // the expected line, starting with Move
}

// Searcher owns a table and threads' working memory. It runs one search at a
// time, and what it learns serves later searches with the same evaluation.
type Searcher struct {
	options   Options
	table     *table
	release   func() error
	searching searchingSet
	workers   []*worker
}

// Check returns the number of threads that a search would use, or why the options are wrong.
func (o Options) Check() (threads int, err error) {
	switch {
	case o.Threads < 0 || o.Threads > MaxThreads:
		return 0, fmt.Errorf("threads must be between 1 and %d, not %d", MaxThreads, o.Threads)
	case o.HashMB < 0 || o.HashMB > MaxHashMB:
		return 0, fmt.Errorf("the table size must be between 1 and %d MB, not %d", MaxHashMB, o.HashMB)
	case o.Algorithm != Full:
		return 1, nil
	}
	return cmp.Or(o.Threads, min(runtime.GOMAXPROCS(0), MaxThreads)), nil
}

// New returns a Searcher. Close it to free its table.
func New(options Options) (*Searcher, error) {
	if _, err := options.Check(); err != nil {
		return nil, err
	}
	bytes := cmp.Or(options.HashKB<<10, options.HashMB<<20, DefaultHashMB<<20)
	if options.Algorithm != Full {
		bytes = bucketBytes
	}
	memory, release, err := Reserve(bytes)
	if err != nil {
		return nil, fmt.Errorf("cannot reserve %d MB for the transposition table: %w", bytes>>20, err)
	}
	s := NewIn(memory, options)
	s.release = sync.OnceValue(release)
	return s, nil
}

// NewIn returns a Searcher with its table in memory: at least 64 bytes of zeros, from make
// or [Reserve]. The options must have passed [Options.Check].
func NewIn(memory []byte, options Options) *Searcher {
	threads, _ := options.Check()
	s := &Searcher{options: options, table: newTable(memory), release: func() error { return nil }}
	for range threads {
		s.workers = append(s.workers, new(worker))
	}
	return s
}

// Clear forgets all earlier searches.
func (s *Searcher) Clear() {
	clear(s.table.buckets)
	s.table.age = 0
}

// Export returns the table's entry for a position of a game without cycles, as a
// word that Import accepts in any release, or 0 if there is none.
func (s *Searcher) Export(key uint64) uint64 { return uint64(s.table.probe(key)) }

// Import puts an exported entry into the table, between searches.
func (s *Searcher) Import(key, word uint64) {
	if e := entry(word); e != 0 {
		s.table.store(key, newEntry(e.score(), e.move(), e.depth(), e.bound()&exact, s.table.age))
	}
}

// Close frees the table. The Searcher must not be used afterwards.
func (s *Searcher) Close() error {
	s.table.buckets = nil
	return s.release()
}

// Search deepens until a limit is reached, ctx ends, or the result is settled.
// A panic in any thread stops the others, is logged with its stack, and is raised
// again in the caller.
func (s *Searcher) Search(ctx context.Context, game Game, limits Limits) Result {
	j := newJob(ctx, game.Root(), limits)
	var list MoveList
	count, score := game.Moves(0, &list)
	if count == 0 {
		return Result{Move: NoMove, Score: score, Exact: true}
	}
	moves := list[:count]
	if s.options.Without&Ordering == 0 {
		slices.SortFunc(moves, func(a, b Candidate) int { return cmp.Compare(b, a) })
	}
	j.result = Result{Move: moves[0].Move(), PV: []Move{moves[0].Move()}}
	s.table.age++

	for _, w := range s.workers[1:] {
		w.prepare(j, game.Fork(), s, len(s.workers))
	}
	s.workers[0].prepare(j, game, s, len(s.workers))
	RunThreads(len(s.workers), func(thread int) { s.workers[thread].deepen(s.options.Algorithm, slices.Clone(moves)) }, func() { j.over.Store(true) })
	return j.snapshot()
}
