// Code generated from hex/internal/tree/numbering.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package tree

import (
	"slices"

	"bitply/hex/internal/wide/side19/board"
	"bitply/hex/internal/wide/side19/cellset"
	"bitply/hex/internal/wide/side19/eval"
	"bitply/hex/rules"
	"bitply/search"
)

// Alpha-beta has 8 bits for a move and room for 128 in a position. So on a wide board a
// move's number is its rank by the policy, and one last move stands for all that rank
// lower. That one is scored as all but lost, so that no loss is proved without them.
const unlisted = search.Move(len(search.MoveList{}) - 1)

// numbering translates alpha-beta's moves. On a narrow board a move is its cell's ID.
type numbering struct {
	plies []ranking // nil on a narrow board
}

type ranking struct {
	cells []cellset.Index // by move
	left  bool            // the move that was last played here is unlisted
}

func (n *numbering) reset(size rules.Size) {
	if n.plies = nil; !board.Narrow(size) {
		n.plies = make([]ranking, search.MaxPly+1)
	}
}

// fork returns a numbering with the same root.
func (n *numbering) fork() (other numbering) {
	if n.plies != nil {
		other.plies = make([]ranking, len(n.plies))
		other.plies[0].cells = n.plies[0].cells
	}
	return other
}

func (n *numbering) rank(ply int, e *eval.Entry, cells cellset.Set) {
	room := slices.Grow(n.plies[ply].cells[:0], int(unlisted)+1)[:unlisted+1]
	n.plies[ply].cells = room[:e.Rank(room, cells)]
}

// last returns the highest move that has a cell.
func (n *numbering) last(ply int) search.Move {
	if n.plies == nil {
		return unlisted
	}
	return search.Move(len(n.plies[ply].cells) - 1)
}

func (n *numbering) move(ply, cell int) search.Move {
	if n.plies == nil {
		return search.Move(board.ID(cell))
	}
	if rank := slices.Index(n.plies[ply].cells, cellset.Index(cell)); rank >= 0 {
		return search.Move(rank)
	}
	return unlisted
}

func (n *numbering) cell(ply int, move search.Move) int {
	if n.plies == nil {
		return cellset.At(int(move)%board.NarrowSide, int(move)/board.NarrowSide)
	}
	return int(n.plies[ply].cells[move])
}

// leave notes whether the move at ply is the unlisted one, and reports that.
func (n *numbering) leave(ply int, move search.Move) bool {
	if n.plies != nil {
		n.plies[ply].left = move == unlisted
	}
	return move == unlisted
}

// left reports whether the unlisted move led to ply.
func (n *numbering) left(ply int) bool { return n.plies != nil && ply > 0 && n.plies[ply-1].left }
