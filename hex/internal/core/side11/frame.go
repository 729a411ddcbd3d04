package side11

import (
	"cmp"
	"slices"

	"bitply/hex/internal/core"
	"bitply/hex/rules"
)

// frame is a position on the thread's path.
type frame struct {
	board    *Board
	node     node
	order    []index // every move worth trying, best first
	children []child // the moves looked at so far
	// The node's first estimates stand in for children that are not yet expanded.
	proof, disproof float32
}

type child struct {
	cell     int
	handicap float32 // multiplies its disproof number
	board    Board
	node     node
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

func (f *frame) enter(b *Board) {
	f.board, f.children = b, f.children[:0]
	f.proof, f.disproof = f.node.estimate(b)
	f.order = append(f.order[:0], f.node.ranked[:f.node.ranks]...)
	rest := f.node.moves
	for _, cell := range f.order {
		rest = rest.Without(int(cell))
	}
	for cell := range rest.Cells() {
		f.order = append(f.order, index(cell))
	}
}

// needs returns the cells that a solved child's winner needs in the parent.
func (f *frame) needs(c *child, winner rules.Player) set {
	return c.node.cells.Or(c.board.Captured(winner, f.board))
}

// open returns the moves that are not refuted. A refutation also answers every
// move outside the cells that it needs.
func (f *frame) open() set {
	open := f.node.moves
	for i := range f.children {
		if c := &f.children[i]; c.node.proof == 0 {
			open = open.And(f.needs(c, c.board.Turn))
		}
	}
	return open
}

func (f *frame) child(rank int, s *store) *child {
	cell := int(f.order[rank])
	for i := range f.children {
		if f.children[i].cell == cell {
			return &f.children[i]
		}
	}
	behind := float32(f.node.behind[min(rank, len(f.node.behind)-1)]) / core.StepsPerNat
	guess := node{proof: f.disproof / float32(focus(f.node.moves.Count())) * exp(-perNat*behind), disproof: f.proof * exp(perNat*behind)}
	f.children = append(f.children, child{cell: cell, handicap: exp(handicapPerNat * behind), board: *f.board, node: guess})
	c := &f.children[len(f.children)-1]
	c.board.Play(cell)
	c.refresh(s)
	return c
}

// review updates the node from its children. Unless that solves it, it returns
// the child to work on, and the disproof number of the next best.
func (f *frame) review(t *Thread) (best *child, second float32) {
	s := t.solver.store
	for i := range f.children {
		c := &f.children[i]
		if c.refresh(s); c.node.disproof == 0 {
			f.node = solvedNode(f.board, f.board.Turn, f.needs(c, f.board.Turn), index(c.cell), f.node.work)
			return nil, 0
		}
	}
	open := f.open()
	if open.Empty() {
		f.node = solvedNode(f.board, f.board.Turn.Other(), f.refutation(&t.inferior), 0, f.node.work)
		return nil, 0
	}
	f.node.open, f.node.proof, f.node.disproof = open, infinite, 0
	bestRank, lowest, second := 0, float32(infinite), float32(infinite)
	wanted := focus(open.Count())
	for rank, i := 0, 0; i < len(f.order) && rank < wanted; i++ {
		cell := int(f.order[i])
		if !open.Has(cell) {
			continue
		}
		c := f.child(i, s)
		if c.node.solved() {
			return f.review(t)
		}
		// What this move dominates can wait: its refutation would answer that too.
		open = open.AndNot(c.board.Dominated(f.board))
		f.node.proof = min(f.node.proof, c.node.disproof*c.handicap)
		f.node.disproof += c.node.proof
		// A child with other threads below it looks harder than it is.
		if effort := c.node.disproof * c.handicap * float32(1+min(s.busy(c.board.Key()).Load(), 2)); effort < lowest {
			bestRank, lowest, second = i, effort, lowest
		} else {
			second = min(second, effort)
		}
		rank++
	}
	return f.child(bestRank, s), second
}

// refutation returns the cells that the opponent needs to answer every move.
func (f *frame) refutation(in *inferior) set {
	var buffer [capacity]set
	proofs := buffer[:0]
	for i := range f.children {
		if c := &f.children[i]; c.node.proof == 0 {
			proofs = append(proofs, f.needs(c, c.board.Turn))
		}
	}
	slices.SortFunc(proofs, func(a, b set) int { return cmp.Compare(a.Count(), b.Count()) })
	cells := f.node.cells.Or(needed(proofs, f.node.moves))
	pruned := f.node.mustPlay.AndNot(f.node.moves)
	in.prune(f.board, f.node.mustPlay)
	return in.withAnswers(cells, pruned.And(cells))
}
