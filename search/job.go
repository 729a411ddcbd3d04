package search

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// job is what the threads of one search share, apart from the table.
type job struct {
	ctx       context.Context
	limits    Limits
	root      Root
	start     time.Time
	maxDepth  int
	seenTwice []uint64
	salt      uint64

	over     atomic.Bool
	finished atomic.Int32 // the deepest finished iteration
	nodes    atomic.Uint64

	mu     sync.Mutex
	result Result
}

func newJob(ctx context.Context, root Root, limits Limits) *job {
	j := &job{ctx: ctx, limits: limits, root: root, start: time.Now(), maxDepth: MaxPly}
	if limits.Depth > 0 {
		j.maxDepth = min(limits.Depth, MaxPly)
	}
	j.seenTwice, j.salt = seenTwice(root)
	return j
}

// spent reports whether a limit has been reached.
func (j *job) spent(now time.Time, nodes uint64) bool {
	return Expired(j.ctx) || j.limits.Time > 0 && now.Sub(j.start) >= j.limits.Time || j.limits.Nodes > 0 && nodes >= j.limits.Nodes
}

// fixedDepthOnly says that a plain search has no need of shallower iterations.
func (j *job) fixedDepthOnly() bool {
	_, hasDeadline := j.ctx.Deadline()
	return j.limits.Depth > 0 && j.limits.Time == 0 && j.limits.Nodes == 0 && !hasDeadline
}

func (j *job) bestMove() Move {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.result.Move
}

// finish records a whole iteration, unless another thread got there first.
func (j *job) finish(depth int, score Score, pv []Move) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if depth <= j.result.Depth || j.over.Load() {
		return
	}
	r := &j.result
	// A proof from beyond the horizon can drop out of the table, but stays true.
	if !r.Score.Proved() || score.Proved() && score.Plies() <= r.Score.Plies() {
		r.Move, r.Score, r.PV = pv[0], score, pv
	}
	r.Depth = depth
	r.Exact = r.Score.Proved() && !j.root.Selective && r.Score.Plies() <= depth
	if r.Exact || r.Score.Proved() && j.root.Selective || depth >= j.maxDepth {
		j.over.Store(true)
	}
	j.finished.Store(int32(depth))
	if j.limits.Progress != nil {
		j.limits.Progress(j.snapshot())
	}
}

// improve records a move that beat the first one in an unfinished iteration.
// A loss is no news yet: a later move may still escape it.
func (j *job) improve(depth int, score Score, pv []Move) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if r := &j.result; depth > r.Depth && !j.over.Load() && !score.IsLoss() && !r.Score.Proved() {
		r.Move, r.Score, r.PV = pv[0], score, pv
	}
}

func (j *job) snapshot() Result {
	r := j.result
	r.Nodes, r.Elapsed = j.nodes.Load(), time.Since(j.start)
	return r
}
