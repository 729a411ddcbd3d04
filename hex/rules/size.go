package rules

import (
	"fmt"
	"strconv"
	"strings"

	"bitply/bitboard"
)

// MaxSide is the greatest width and height.
const MaxSide = 19

// Size is a board's width and height.
type Size struct{ width, height uint8 }

// NewSize checks and returns a size.
func NewSize(width, height int) (Size, error) {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return Size{}, fmt.Errorf("a %dx%d board is not supported: width and height go from 1 to %d", width, height, MaxSide)
	}
	return Size{uint8(width), uint8(height)}, nil
}

// ParseSize reads a size such as "13" or "9x7".
func ParseSize(text string) (Size, error) {
	across, down, oblong := strings.Cut(strings.ToLower(text), "x")
	if !oblong {
		down = across
	}
	width, errWidth := strconv.Atoi(across)
	height, errHeight := strconv.Atoi(down)
	if errWidth != nil || errHeight != nil {
		return Size{}, fmt.Errorf("%.20q is not a board size, such as 13 or 9x7", text)
	}
	return NewSize(width, height)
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

// left and top hold the first so many columns and rows.
var left, top = func() (left, top [MaxSide + 1]bitboard.Set384) {
	for n := range MaxSide {
		left[n+1], top[n+1] = left[n], top[n]
		for i := range MaxSide {
			left[n+1], top[n+1] = left[n+1].With(i*stride+n), top[n+1].With(n*stride+i)
		}
	}
	return left, top
}()

// Cells returns every cell.
func (s Size) Cells() Cells { return Cells{left[s.width].And(top[s.height])} }

// Contains reports whether the cell is on the board.
func (s Size) Contains(c Cell) bool { return c != NoCell && c.column <= s.width && c.row <= s.height }

// Centre returns the middle cell, or NoCell if the width or height is even.
func (s Size) Centre() Cell {
	if s.width%2 == 0 || s.height%2 == 0 {
		return NoCell
	}
	return CellAt(s.Width()/2, s.Height()/2)
}

// Mirrored returns the size with its width and height exchanged.
func (s Size) Mirrored() Size { return Size{s.height, s.width} }

// Mirror returns where a cell lies on the mirrored board: HTP's a3 becomes c1.
func (s Size) Mirror(c Cell) Cell { return Cell{s.height + 1 - c.row, s.width + 1 - c.column} }

// edges returns the two lines of cells that the player must join.
func (s Size) edges(player Player) (first, last bitboard.Set384) {
	all := s.Cells().bits
	if player == Black {
		return all.And(top[1]), all.AndNot(top[max(s.height, 1)-1])
	}
	return all.And(left[1]), all.AndNot(left[max(s.width, 1)-1])
}
