package side11

import (
	"bitply/hex/internal/core"
	"bitply/hex/rules"
)

// capacity is the length of an array that is indexed by cell. Its last number is no cell's.
const capacity = 64 * setWords

var (
	width    = core.Width{MaxSide: maxSide, Stride: stride, SetWords: setWords}
	noGroups groupSet
)

// At returns the number of the cell in column x and row y.
func At(x, y int) int { return y*stride + x }

// XY is the inverse of At.
func XY(cell int) (x, y int) { return cell % stride, cell / stride }

// Number returns a cell's number in a set. The cell must fit this width.
func Number(c rules.Cell) int { return At(c.XY()) }

// Cell is the inverse of Number.
func Cell(number int) rules.Cell { return rules.CellAt(XY(number)) }

// Pack returns the cells as a set of this width, which they must fit.
func Pack(cells rules.Cells) set {
	words := width.Pack(cells)
	return join([setWords]uint64(words[:]))
}

// Unpack is the inverse of Pack.
func Unpack(cells set) rules.Cells {
	if cells.Empty() {
		return rules.Cells{}
	}
	words := cells.Words()
	return width.Unpack(words[:])
}

// left and top hold the first so many columns and rows.
var left, top = func() (left, top [maxSide + 1]set) {
	for n := 1; n <= maxSide; n++ {
		columns, _ := rules.NewSize(n, maxSide)
		rows, _ := rules.NewSize(maxSide, n)
		left[n], top[n] = Pack(columns.Cells()), Pack(rows.Cells())
	}
	return left, top
}()

// Cells returns every cell of a board.
func Cells(size rules.Size) set { return left[size.Width()].And(top[size.Height()]) }

// Edges returns the two lines of cells that the player must join.
func Edges(size rules.Size, player rules.Player) (first, last set) {
	if player == rules.Black {
		return Cells(size).And(top[1]), Cells(size).AndNot(top[max(size.Height(), 1)-1])
	}
	return Cells(size).And(left[1]), Cells(size).AndNot(left[max(size.Width(), 1)-1])
}
