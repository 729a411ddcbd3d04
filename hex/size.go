package hex

import (
	"fmt"

	"bitply/bitboard"
	"bitply/hex/internal/cellset"
	"bitply/hex/rules"
)

// MaxSide is the greatest width and height.
const MaxSide = bitboard.HexStride

// Cell is a cell's number in a [bitboard.Set128].
type Cell int

// NoCell stands where there is no cell.
const NoCell Cell = -1

// CellAt returns the cell in column x and row y, both from 0 to MaxSide-1.
func CellAt(x, y int) Cell { return Cell(y*MaxSide + x) }

// XY returns the column and row, counted from 0.
func (c Cell) XY() (x, y int) { return int(c) % MaxSide, int(c) / MaxSide }

// Rules returns the same cell in the terms of package rules.
func (c Cell) Rules() rules.Cell { return rules.CellAt(c.XY()) }

func cellOf(c rules.Cell) Cell {
	if c == rules.NoCell {
		return NoCell
	}
	return CellAt(c.XY())
}

// String returns the tournament's form: column and row, counted from 1.
func (c Cell) String() string {
	x, y := c.XY()
	return fmt.Sprintf("%d %d", x+1, y+1)
}

// Size is a board's width and height.
type Size struct{ rules rules.Size }

// NewSize checks and returns a size.
func NewSize(width, height int) (Size, error) {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return Size{}, fmt.Errorf("a %dx%d board is not supported: width and height go from 1 to %d", width, height, MaxSide)
	}
	size, err := rules.NewSize(width, height)
	return Size{size}, err
}

// Square returns a square size. It panics unless side is from 1 to MaxSide.
func Square(side int) Size {
	size, err := NewSize(side, side)
	if err != nil {
		panic("hex: " + err.Error())
	}
	return size
}

// Width returns the number of columns.
func (s Size) Width() int { return s.rules.Width() }

// Height returns the number of rows.
func (s Size) Height() int { return s.rules.Height() }

func (s Size) String() string { return s.rules.String() }

// Cells returns every cell.
func (s Size) Cells() bitboard.Set128 { return cellset.Board(s.Width(), s.Height()) }

// Contains reports whether the cell is on the board.
func (s Size) Contains(c Cell) bool { return c >= 0 && c < 128 && s.Cells().Has(int(c)) }

// Edges returns the two lines of cells that the player must join.
func (s Size) Edges(player Player) (edges [2]bitboard.Set128) {
	if player == Black {
		edges[0], edges[1] = cellset.Rows(s.Width(), s.Height())
	} else {
		edges[0], edges[1] = cellset.Columns(s.Width(), s.Height())
	}
	return edges
}

// Centre returns the middle cell, or NoCell if the width or height is even.
func (s Size) Centre() Cell { return cellOf(s.rules.Centre()) }
