// Code generated from hex/internal/solver/frame.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package solver

import (
	"cmp"
	"slices"

	"bitply/hex/internal/wide/side15/board"
	"bitply/hex/internal/wide/side15/cellset"
	"bitply/hex/internal/wide/side15/vc"
	"bitply/hex/rules"
)

// frame is a position on the thread's path.
type frame struct {
	board    *board.Board
	node     node
	order    []index // every move worth trying, best first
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

func (f *frame) enter(b *board.Board) {
	f.board, f.children, f.pruned = b, f.children[:0], b.Vulnerable()
	f.order = append(f.order[:0], f.node.ranked[:f.node.ranks]...)
	rest := f.node.mustPlay.AndNot(f.pruned)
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
			f.node = solvedNode(f.board, f.board.Turn, f.needs(c, f.board.Turn), index(c.cell), f.node.work)
			return nil, 0
		}
	}
	open := f.open()
	if open.Empty() {
		f.node = solvedNode(f.board, f.board.Turn.Other(), f.refutation(), 0, f.node.work)
		return nil, 0
	}
	f.node.open, f.node.proof, f.node.disproof = open, infinite, 0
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
	var buffer [cellset.Capacity]set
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
