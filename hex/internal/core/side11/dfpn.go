package side11

import (
	"math"
)

const infinite = math.MaxFloat32

// epsilon is that of the 1+ε trick: going a little past the second best child saves
// switching back and forth.
const epsilon = 0.15

// Thread is one thread's depth-first proof-number search.
type Thread struct {
	// Guide orders the work.
	Guide *Evaluator

	solver *Solver
	run
	hSearch  Builder
	inferior inferior
	zones    zones
	frames   [maxSide*maxSide + 1]frame // by depth
	// unwindTo is the depth of a position on the path that another thread has solved, if
	// that is less than the present depth.
	unwindTo int
	epoch    uint32 // Solver.strandings, as of the last look at the path
}

// visit works on a position until it is solved or one of its numbers reaches its
// limit, and returns what is then known. It always does some work, since rounding
// could otherwise leave it with none for ever.
func (t *Thread) visit(depth int, b *Board, proofLimit, disproofLimit float32) node {
	f, store := &t.frames[depth], t.solver.store
	f.node, _ = store.find(b)
	worked := !f.node.solved() && f.node.moves.Empty()
	if worked {
		var parent *node
		if depth > 0 {
			parent = &t.frames[depth-1].node
		}
		earlier := f.node.work
		f.node = t.expand(b, parent)
		if f.node.work += earlier; f.node.solved() {
			t.conclude(b, &f.node)
		} else {
			store.keep(&f.node)
		}
	}
	if f.node.solved() || worked && (f.node.proof >= proofLimit || f.node.disproof >= disproofLimit) {
		return f.node
	}
	f.enter(b)
	busy := store.busy(b.Key())
	busy.Add(1)
	for ; ; worked = true {
		best, second := f.review(t)
		if f.node.solved() {
			busy.Add(-1)
			t.conclude(b, &f.node)
			return f.node
		}
		if worked && (f.node.proof >= proofLimit || f.node.disproof >= disproofLimit) || t.stranded(depth) || t.spent() {
			busy.Add(-1)
			store.keep(&f.node)
			return f.node
		}
		limit := min(proofLimit, min(second, infinite/4)*(1+epsilon)) / best.handicap
		before := best.node.work
		best.node = t.visit(depth+1, &best.board, disproofLimit-f.node.disproof+best.node.proof, limit)
		f.node.work = addWork(f.node.work, max(best.node.work, before)-before)
		if depth == 0 || f.node.work >= worthSaving {
			store.keep(&f.node)
		}
	}
}

func addWork(a, b uint32) uint32 { return a + min(b, math.MaxUint32-a) }

// stranded reports whether another thread has solved the position at depth, or one above it.
func (t *Thread) stranded(depth int) bool {
	if epoch := t.solver.strandings.Load(); epoch != t.epoch {
		t.epoch, t.unwindTo = epoch, len(t.frames)
		for above := depth; above >= 0; above-- {
			if n, _ := t.solver.store.find(t.frames[above].board); n.solved() {
				t.unwindTo = above
			}
		}
	}
	if depth < t.unwindTo {
		t.unwindTo = len(t.frames)
	}
	return depth >= t.unwindTo
}

func (t *Thread) conclude(b *Board, n *node) {
	store, p := t.solver.store, proofOf(b, n)
	store.keep(n)
	store.keepProof(b.keys[p.Winner&1], p)
	if store.busy(n.key).Load() > 0 {
		t.solver.strandings.Add(1)
	}
	if p.Winner != p.Turn {
		t.share(&p)
	}
}

func proofOf(b *Board, n *node) Proof {
	winner := b.Turn
	if n.disproof == 0 {
		winner = winner.Other()
	}
	return Proof{b.Stones[winner], n.cells, n.work, n.ranked[0], uint8(winner), uint8(b.Turn), b.Size}
}
