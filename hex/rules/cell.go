package rules

import (
	"fmt"
	"iter"

	"bitply/bitboard"
)

// Cell is a place on a board. Cells compare with ==.
type Cell struct{ column, row uint8 } // counted from 1

// NoCell, the zero Cell, stands where there is no cell.
var NoCell Cell

// CellAt returns the cell in column x and row y, or NoCell unless both are from 0 to MaxSide-1.
func CellAt(x, y int) Cell {
	if min(x, y) < 0 || max(x, y) >= MaxSide {
		return NoCell
	}
	return Cell{uint8(x + 1), uint8(y + 1)}
}

// XY returns the column and row, counted from 0. Both are -1 for NoCell.
func (c Cell) XY() (x, y int) { return int(c.column) - 1, int(c.row) - 1 }

// String returns the tournament's form: column and row, counted from 1.
func (c Cell) String() string { return fmt.Sprintf("%d %d", c.column, c.row) }

// stride is the distance between the rows of a set.
const stride = MaxSide + 1

func numbered(bit int) Cell { return CellAt(bit%stride, bit/stride) }

func (c Cell) set() bitboard.Set384 {
	if c == NoCell {
		return bitboard.Set384{}
	}
	return bitboard.Cell384(int(c.row-1)*stride + int(c.column-1))
}

// Cells is a set of cells, which never holds NoCell. The zero value is empty, and sets
// compare with ==.
type Cells struct{ bits bitboard.Set384 }

// CellsOf is the inverse of [Cells.Bits].
func CellsOf(bits bitboard.Set384) Cells { return Cells{bits} }

// Bits returns the set as a bitboard, for code that works on whole rows.
func (s Cells) Bits() bitboard.Set384 { return s.bits }

// With returns the set with a cell added.
func (s Cells) With(c Cell) Cells { return Cells{s.bits.Or(c.set())} }

// Without returns the set with a cell removed.
func (s Cells) Without(c Cell) Cells { return Cells{s.bits.AndNot(c.set())} }

// Or returns the union.
func (s Cells) Or(t Cells) Cells { return Cells{s.bits.Or(t.bits)} }

// And returns the intersection.
func (s Cells) And(t Cells) Cells { return Cells{s.bits.And(t.bits)} }

// AndNot returns the cells of s that are not in t.
func (s Cells) AndNot(t Cells) Cells { return Cells{s.bits.AndNot(t.bits)} }

// Has reports whether the cell is in the set.
func (s Cells) Has(c Cell) bool { return s.bits.Meets(c.set()) }

// Empty reports whether the set has no cell.
func (s Cells) Empty() bool { return s.bits.Empty() }

// Count returns the number of cells.
func (s Cells) Count() int { return s.bits.Count() }

// First returns the first cell of All, or NoCell for the empty set.
func (s Cells) First() Cell { return numbered(s.bits.First()) }

// All yields the cells row by row.
func (s Cells) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for cell := range s.bits.Cells() {
			if !yield(numbered(cell)) {
				return
			}
		}
	}
}

// Rectangle gives the cells between two opposite corners, in the order of their HTP names.
func Rectangle(a, b Cell) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		x1, y1 := a.XY()
		x2, y2 := b.XY()
		for y := min(y1, y2); y <= max(y1, y2); y++ {
			for x := max(x1, x2); x >= min(x1, x2); x-- {
				if !yield(CellAt(x, y)) {
					return
				}
			}
		}
	}
}
