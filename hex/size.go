package hex

import (
	"fmt"

	"bitply/bitboard"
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

// String returns the tournament's form: column and row, counted from 1.
func (c Cell) String() string {
	x, y := c.XY()
	return fmt.Sprintf("%d %d", x+1, y+1)
}

// Size is a board's width and height.
type Size struct{ width, height uint8 }

// NewSize checks and returns a size.
func NewSize(width, height int) (Size, error) {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return Size{}, fmt.Errorf("a %dx%d board is not supported: width and height go from 1 to %d", width, height, MaxSide)
	}
	return Size{uint8(width), uint8(height)}, nil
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
func (s Size) Width() int { return int(s.width) }

// Height returns the number of rows.
func (s Size) Height() int { return int(s.height) }

func (s Size) String() string { return fmt.Sprintf("%dx%d", s.width, s.height) }

// Cells returns every cell.
func (s Size) Cells() bitboard.Set128 { return s.geometry().cells }

// Contains reports whether the cell is on the board.
func (s Size) Contains(c Cell) bool { return c >= 0 && c < 128 && s.Cells().Has(int(c)) }

// Edges returns the two lines of cells that the player must join.
func (s Size) Edges(player Player) [2]bitboard.Set128 { return s.geometry().edges[player] }

// Centre returns the middle cell, or NoCell if the width or height is even.
func (s Size) Centre() Cell {
	if s.width%2 == 0 || s.height%2 == 0 {
		return NoCell
	}
	return CellAt(s.Width()/2, s.Height()/2)
}

type geometry struct {
	cells bitboard.Set128
	edges [2][2]bitboard.Set128
}

var geometries = func() (all [16][16]geometry) {
	for right := range MaxSide {
		for bottom := range MaxSide {
			all[right+1][bottom+1] = geometry{
				cells: bitboard.HexRect(0, 0, right, bottom),
				edges: [2][2]bitboard.Set128{
					Black: {bitboard.HexRect(0, 0, right, 0), bitboard.HexRect(0, bottom, right, bottom)},
					White: {bitboard.HexRect(0, 0, 0, bottom), bitboard.HexRect(right, 0, right, bottom)},
				},
			}
		}
	}
	return all
}()

func (s Size) geometry() *geometry { return &geometries[s.width&15][s.height&15] }
