package solver

import (
	"cmp"
	"slices"

	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/circuit"
	"bitply/hex/internal/vc"
)

const infinite = 1 << 30

var Focus, Eps, Bias, Guide = 0.2, 0.25, 0.0, 0.0

// thread is one thread's depth-first proof-number search.
type thread struct {
	*run
	survey circuit.Survey
	frames [hex.MaxSide*hex.MaxSide + 1]frame // by depth
	epoch  uint32                             // run.strandings, as of the last start from the root
}

// frame is a position on the thread's path.
type frame struct {
	board    *board.Board
	node     node
	order    []uint8 // every move worth trying, best first
	children []child // the moves looked at so far
	pruned   set
}

type child struct {
	cell  int
	board board.Board
	node  node
}

// refresh reads what is now known of the child.
func (c *child) refresh(s *store) {
	if c.node.solved() {
		return
	}
	if n, found := s.find(&c.board); found {
		c.node = n
	}
}

// visit works on a position until it is solved or one of its numbers reaches its
// limit, and returns what is then known.
func (t *thread) visit(depth int, b *board.Board, proofLimit, disproofLimit uint32) node {
	f := &t.frames[depth]
	var found bool
	if f.node, found = t.store.find(b); !found {
		if f.node = t.expand(b); f.node.solved() {
			t.conclude(b, &f.node, 0)
		}
	}
	if f.node.solved() {
		return f.node
	}
	if !found && (f.node.proof >= proofLimit || f.node.disproof >= disproofLimit) {
		t.store.keep(&f.node, 0)
		return f.node
	}
	f.enter(b)
	t.store.keep(&f.node, +1)
	for {
		best, second := f.review(t.store)
		if f.node.solved() {
			t.conclude(b, &f.node, -1)
			return f.node
		}
		if f.node.proof >= proofLimit || f.node.disproof >= disproofLimit || t.mustUnwind() {
			t.store.keep(&f.node, -1)
			return f.node
		}
		// Going a little past the second best saves switching back and forth.
		limit := max(min(proofLimit, second+uint32(float64(second)*Eps)+1), best.node.disproof+1)
		before := best.node.work
		best.node = t.visit(depth+1, &best.board, disproofLimit-f.node.disproof+best.node.proof, limit)
		f.node.work += max(best.node.work, before) - before
		if depth == 0 {
			t.store.keep(&f.node, 0)
		}
	}
}

func (t *thread) mustUnwind() bool { return t.strandings.Load() != t.epoch || t.spent() }

const unit = 16

// expand surveys a new position.
func (t *thread) expand(b *board.Board) node {
	t.expanded.Add(1)
	s := &t.survey
	switch s.Connect(b) {
	case circuit.Won:
		return settled(b, b.Turn, s.Own.Threat.Carrier, uint8(s.Own.Threat.Key), 1)
	case circuit.Lost:
		return settled(b, b.Turn.Other(), withKillers(b, s.Other.Threat.Carrier, s.Other.Threat.MustPlay), 0, 1)
	}
	n := node{key: b.Key(), mustPlay: s.Other.Threat.MustPlay, cells: s.Other.Threat.Carrier, proof: unit, work: 1}
	n.disproof = unit * uint32(focus(s.Moves.Count()))
	if s.Moves.Count() > 1 {
		s.Measure(b, &circuit.Fitted)
	}
	var buffer [128]uint8
	n.ranks = uint8(copy(n.ranked[:], s.Ranked(buffer[:0], s.Moves)))
	return n
}

// focus is how many of a position's open moves are worked on at once.
func focus(open int) int { return min(open, 2+int(Focus*float64(open))) }

// withKillers adds to a proof the replies to the vulnerable moves that it leaves open.
func withKillers(b *board.Board, cells, vulnerable set) set {
	for cell := range vulnerable.Cells() {
		if killers := b.Killers(cell); !killers.Meets(cells) {
			cells = cells.With(killers.First())
		}
	}
	return cells
}

func (t *thread) conclude(b *board.Board, n *node, busy int) {
	if t.store.keep(n, busy) {
		t.strandings.Add(1)
	}
	p := proofOf(b, n)
	t.store.keepProof(b.StonesKey(hex.Player(p.Winner)), p)
}

func proofOf(b *board.Board, n *node) Proof {
	winner := b.Turn
	if n.disproof == 0 {
		winner = winner.Other()
	}
	return Proof{b.Stones[winner], n.cells, n.work, n.ranked[0], uint8(winner), uint8(b.Turn), uint8(b.Size.Width()), uint8(b.Size.Height())}
}

func (f *frame) enter(b *board.Board) {
	f.board, f.children, f.pruned = b, f.children[:0], b.Vulnerable()
	f.order = append(f.order[:0], f.node.ranked[:f.node.ranks]...)
	rest := f.node.mustPlay.AndNot(f.pruned)
	for _, cell := range f.order {
		rest = rest.Without(int(cell))
	}
	for cell := range rest.Cells() {
		f.order = append(f.order, uint8(cell))
	}
}

// needs returns the cells that a solved child's winner needs in the parent.
func (f *frame) needs(c *child, winner hex.Player) set {
	return c.node.cells.Or(c.board.Captured(winner, f.board))
}

// open returns the moves that are not refuted. A refutation also answers every
// move outside the cells that it needs.
func (f *frame) open() set {
	open := f.node.mustPlay.AndNot(f.pruned)
	for i := range f.children {
		if c := &f.children[i]; c.node.proof == 0 {
			open = open.And(f.needs(c, c.board.Turn))
		}
	}
	return open
}

func (f *frame) child(cell int, s *store) *child {
	for i := range f.children {
		if f.children[i].cell == cell {
			return &f.children[i]
		}
	}
	f.children = append(f.children, child{cell: cell, board: *f.board, node: node{proof: unit, disproof: unit}})
	c := &f.children[len(f.children)-1]
	c.board.Play(cell)
	c.refresh(s)
	return c
}

// review updates the node from its children. Unless that solves it, it returns
// the child to work on, and the disproof number of the next best.
func (f *frame) review(s *store) (best *child, second uint32) {
	for i := range f.children {
		c := &f.children[i]
		if c.refresh(s); c.node.disproof == 0 {
			f.node = settled(f.board, f.board.Turn, f.needs(c, f.board.Turn), uint8(c.cell), f.node.work)
			return nil, 0
		}
	}
	open := f.open()
	if open.Empty() {
		f.node = settled(f.board, f.board.Turn.Other(), f.refutation(), 0, f.node.work)
		return nil, 0
	}
	f.node.proof, f.node.disproof = infinite, 0
	bestCell, lowest, second := 0, uint32(infinite), uint32(infinite)
	wanted := focus(open.Count())
	for rank, i := 0, 0; i < len(f.order) && rank < wanted; i++ {
		cell := int(f.order[i])
		if !open.Has(cell) {
			continue
		}
		c := f.child(cell, s)
		if c.node.solved() {
			return f.review(s)
		}
		// What this move dominates can wait: its refutation would answer that too.
		open = open.AndNot(c.board.Dominated(f.board))
		f.node.proof = min(f.node.proof, c.node.disproof)
		f.node.disproof = min(f.node.disproof+c.node.proof, infinite/4)
		// A child with other threads below it looks harder than it is.
		if effort := min(c.node.disproof*uint32(1+min(c.node.busy, 2)), infinite-1); effort < lowest {
			bestCell, lowest, second = cell, effort, lowest
		} else {
			second = min(second, effort)
		}
		rank++
	}
	return f.child(bestCell, s), second
}

// refutation returns the cells that the opponent needs to answer every move.
func (f *frame) refutation() set {
	var buffer [128]set
	proofs := buffer[:0]
	for i := range f.children {
		if c := &f.children[i]; c.node.proof == 0 {
			proofs = append(proofs, f.needs(c, c.board.Turn))
		}
	}
	slices.SortFunc(proofs, func(a, b set) int { return cmp.Compare(a.Count(), b.Count()) })
	cells := f.node.cells.Or(vc.Needed(proofs, f.node.mustPlay.AndNot(f.pruned)))
	return withKillers(f.board, cells, f.node.mustPlay.And(f.pruned).And(cells))
}
