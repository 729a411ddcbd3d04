// Code generated from hex/internal/board/cells.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package board

import (
	"bitply/hex/internal/wide/side19/cellset"
	"bitply/hex/rules"
)

// Number returns a cell's number in a set. The cell must fit this width.
func Number(c rules.Cell) int { return cellset.At(c.XY()) }

// Cell is the inverse of Number.
func Cell(number int) rules.Cell { return rules.CellAt(cellset.XY(number)) }

// Pack returns the cells as a set of this width, which they must fit.
func Pack(cells rules.Cells) (set cellset.Set) {
	for cell := range cells.All() {
		set = set.With(Number(cell))
	}
	return set
}

// Unpack is the inverse of Pack.
func Unpack(set cellset.Set) (cells rules.Cells) {
	for number := range set.Cells() {
		cells = cells.With(Cell(number))
	}
	return cells
}

// Cells returns every cell of a board.
func Cells(size rules.Size) cellset.Set { return cellset.Board(size.Width(), size.Height()) }

// Edges returns the two lines of cells that the player must join.
func (b *Board) Edges(player rules.Player) (first, last cellset.Set) {
	if player == rules.Black {
		return cellset.Rows(b.Size.Width(), b.Size.Height())
	}
	return cellset.Columns(b.Size.Width(), b.Size.Height())
}

// NarrowSide is the side of the largest board that fits 128 bits.
const NarrowSide = 11

// Narrow reports whether a board fits 128 bits.
func Narrow(size rules.Size) bool { return max(size.Width(), size.Height()) <= NarrowSide }

// ID returns a number for a cell that is the same at every width, so that hashes are.
// It is below 128 on a narrow board, and always below 512.
func ID(cell int) int {
	x, y := cellset.XY(cell)
	if max(x, y) < NarrowSide {
		return y*NarrowSide + x
	}
	return 128 + y*rules.MaxSide + x
}
