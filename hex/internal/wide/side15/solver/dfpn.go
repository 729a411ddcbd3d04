// Code generated from hex/internal/solver/dfpn.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package solver

import (
	"math"

	"bitply/hex/internal/wide/side15/board"
	"bitply/hex/internal/wide/side15/cellset"
	"bitply/hex/internal/wide/side15/eval"
	"bitply/hex/internal/wide/side15/vc"
	"bitply/hex/rules"
)

const (
	infinite = 1 << 30
	// unit is the proof number of a new position; fractions of it let limits grow gently.
	unit = 16
)

// Thread is one thread's depth-first proof-number search.
type Thread struct {
	// Evaluator is free for other work of the same thread.
	Evaluator *eval.Evaluator

	solver *Solver
	run
	hSearch vc.HSearch
	frames  [cellset.MaxSide*cellset.MaxSide + 1]frame // by depth
	epoch   uint32                                     // Solver.strandings, as of the last start from the root
}

// visit works on a position until it is solved or one of its numbers reaches its
// limit, and returns what is then known.
func (t *Thread) visit(depth int, b *board.Board, proofLimit, disproofLimit uint32) node {
	f := &t.frames[depth]
	var found bool
	if f.node, found = t.solver.store.find(b); !found {
		if f.node = t.expand(b); f.node.solved() {
			t.conclude(b, &f.node, 0)
		}
	}
	if f.node.solved() {
		return f.node
	}
	if !found && (f.node.proof >= proofLimit || f.node.disproof >= disproofLimit) {
		t.solver.store.keep(&f.node, 0)
		return f.node
	}
	f.enter(b)
	t.solver.store.keep(&f.node, +1)
	for {
		best, second := f.review(t.solver.store)
		if f.node.solved() {
			t.conclude(b, &f.node, -1)
			return f.node
		}
		if f.node.proof >= proofLimit || f.node.disproof >= disproofLimit || t.mustUnwind() {
			t.solver.store.keep(&f.node, -1)
			return f.node
		}
		// Going a little past the second best saves switching back and forth.
		limit := max(min(proofLimit, second+second/4+1), best.node.disproof+1)
		before := best.node.work
		best.node = t.visit(depth+1, &best.board, disproofLimit-f.node.disproof+best.node.proof, limit)
		f.node.work += max(best.node.work, before) - before
		if depth == 0 {
			t.solver.store.keep(&f.node, 0)
		}
	}
}

func (t *Thread) mustUnwind() bool { return t.solver.strandings.Load() != t.epoch || t.spent() }

// expand runs H-search on a new position, and then the network if that proves nothing.
func (t *Thread) expand(b *board.Board) node {
	t.expanded.Add(1)
	s := &t.hSearch
	switch s.Connect(b) {
	case vc.Won:
		return solvedNode(b, b.Turn, s.Own.Threat.Carrier, index(s.Own.Threat.Key), 1)
	case vc.Lost:
		return solvedNode(b, b.Turn.Other(), withKillers(b, s.Other.Threat.Carrier, s.Other.Threat.MustPlay), 0, 1)
	}
	n := node{key: b.Key(), mustPlay: s.Other.Threat.MustPlay, cells: s.Other.Threat.Carrier, open: s.Moves, work: 1}
	e := t.Evaluator.Evaluate(b)
	// The likelier the network thinks a result, the easier it is taken to be to prove.
	lean := math.Exp(0.8 * float64(min(max(e.ValueLogit, -6), 6)))
	n.proof, n.disproof = uint32(unit/lean)+1, uint32(unit*lean*float64(focus(s.Moves.Count())))+1
	n.ranks = uint8(e.Rank(n.ranked[:], s.Moves))
	return n
}

// focus is how many of a position's open moves are worked on at once.
func focus(open int) int { return min(open, 2+3*open/10) }

// withKillers adds to a proof the replies to the vulnerable moves that it leaves open.
func withKillers(b *board.Board, cells, vulnerable set) set {
	for cell := range vulnerable.Cells() {
		if killers := b.Killers(cell); !killers.Meets(cells) {
			cells = cells.With(killers.First())
		}
	}
	return cells
}

func (t *Thread) conclude(b *board.Board, n *node, busy int) {
	if t.solver.store.keep(n, busy) {
		t.solver.strandings.Add(1)
	}
	p := proofOf(b, n)
	t.solver.store.keepProof(b.StonesKey(rules.Player(p.Winner)), p)
}

func proofOf(b *board.Board, n *node) Proof {
	winner := b.Turn
	if n.disproof == 0 {
		winner = winner.Other()
	}
	return Proof{b.Stones[winner], n.cells, n.work, n.ranked[0], uint8(winner), uint8(b.Turn), uint8(b.Size.Width()), uint8(b.Size.Height())}
}
