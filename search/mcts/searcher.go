package mcts

import (
	"cmp"
	"context"
	"sync/atomic"

	"bitply/search"
)

// Searcher owns a graph, which serves all its searches. It runs one at a time.
type Searcher struct {
	parameters      Parameters
	graph           graph
	biases          []biasBucket
	workers         []*worker
	searches, walks uint32
}

// New returns a Searcher with a thread for each game, and its graph in memory: at
// least 4 KB of zeros, from make or [bitply/search.Reserve]. When that is full, the least
// used nodes are recycled. Before each search, the caller gives all the games one root.
func New(parameters Parameters, memory []byte, games ...Game) *Searcher {
	s := &Searcher{parameters: parameters, graph: newGraph(memory)}
	if parameters.BiasCorrection != 0 {
		s.biases = make([]biasBucket, biasBuckets)
	}
	for _, game := range games {
		prover, _ := game.(Prover)
		s.workers = append(s.workers, &worker{Searcher: s, ctx: context.Background(), game: game, prover: prover})
	}
	return s
}

// Limits bounds one search; a zero field sets no limit. With one thread and no
// deadline, a new Searcher always gives the same result.
type Limits struct {
	Playouts uint64
	// Monitor is called after the first playout, and then every few, by one thread.
	// The search ends if it returns false. The result's slices last only for the call.
	Monitor func(Result) bool
}

// monitorInterval makes a Result cheap beside the playouts between two.
const monitorInterval = 16

// mostPlayouts keeps visits within 32 bits.
const mostPlayouts = 1 << 30

// Search runs playouts until the root is proved, a limit is reached or ctx ends. A
// panic in any thread stops the others and is raised again in the caller.
func (s *Searcher) Search(ctx context.Context, limits Limits) (r Result) {
	s.searches++
	clear(s.biases)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var started, finished atomic.Uint64
	search.RunThreads(len(s.workers), func(thread int) {
		w := s.workers[thread]
		w.ctx = ctx
		defer func() { w.ctx = context.Background() }()
		root := w.game.Key()
		w.reopen(root)
		for own := 0; !search.Expired(ctx); own++ {
			if started.Add(1) > min(cmp.Or(limits.Playouts, mostPlayouts), mostPlayouts) {
				return
			}
			proof, playouts := w.visit(0, root, everyVisit).proof, finished.Add(1)
			if proof != Unproved || thread == 0 && limits.Monitor != nil && own%monitorInterval == 0 && !limits.Monitor(*w.result(&r, playouts)) {
				stop()
			}
		}
	}, stop)
	return *s.workers[0].result(&r, finished.Load())
}

// reopen has a node ask for its moves again, since the game may have learnt more.
func (w *worker) reopen(key uint64) {
	s := w.graph.lock(key)
	defer s.Unlock()
	if n := s.find(key); n != nil {
		n.current = false
	}
}

// Playout runs one playout on the first game, and returns its root's value. It is for
// callers that choose among moves by a rule of their own, and make each the root in turn.
func (s *Searcher) Playout() float32 {
	w := s.workers[0]
	return w.visit(0, w.game.Key(), everyVisit).value.mean
}

// Known returns the value and the visits of the first game's root, or zeros if the graph
// does not hold it.
func (s *Searcher) Known() (value float32, visits int) {
	key := s.workers[0].game.Key()
	in := s.graph.lock(key)
	defer in.Unlock()
	if n := in.find(key); n != nil {
		return n.value.mean, int(n.visits)
	}
	return 0, 0
}
