// Package dc3 holds the rules, notation and game log of Dynamic Connect-3.
//
// Each side has four pieces. A move slides one piece one square north, south,
// east or west onto an empty square, and three pieces in a line win. A side
// with no move loses, and the third occurrence of a position is a draw.
package dc3

import (
	"fmt"
	"strings"

	"bitply/bitboard"
)

// PiecesPerSide is the number of pieces that each side has.
const PiecesPerSide = 4

// Board is one of the game's two boards.
type Board int

// The boards.
const (
	Small Board = iota // 5x4
	Large              // 7x6
)

var grids = [...]bitboard.SquareGrid{
	Small: bitboard.NewSquareGrid(5, 4),
	Large: bitboard.NewSquareGrid(7, 6),
}

// ParseBoard reads a board's name, "5x4" or "7x6".
func ParseBoard(name string) (Board, error) {
	for _, b := range []Board{Small, Large} {
		if strings.EqualFold(name, b.String()) {
			return b, nil
		}
	}
	return Small, fmt.Errorf("the board must be 5x4 or 7x6, not %q", name)
}

// Grid returns the board's geometry, which numbers the squares.
func (b Board) Grid() *bitboard.SquareGrid { return &grids[b] }

func (b Board) String() string {
	return fmt.Sprintf("%dx%d", b.Grid().Width(), b.Grid().Height())
}

// Start returns the opening position: two columns of alternating pieces.
func (b Board) Start() Position {
	width, height := b.Grid().Width(), b.Grid().Height()
	margin := (height - PiecesPerSide) / 2
	p := Position{board: b}
	for i := range PiecesPerSide {
		row := (margin + i) * width
		p.pieces[i%2] |= bitboard.Cell64(row + margin)
		p.pieces[1-i%2] |= bitboard.Cell64(row + width - 1 - margin)
	}
	return p
}

// Color is a side.
type Color int

// The sides. White, shown as 0, moves first.
const (
	White Color = iota
	Black
)

// ParseColor reads "white" or "black", in any letter case.
func ParseColor(name string) (Color, error) {
	for _, c := range []Color{White, Black} {
		if strings.EqualFold(name, c.String()) {
			return c, nil
		}
	}
	return White, fmt.Errorf("the colour must be white or black, not %q", name)
}

// Other returns the opponent.
func (c Color) Other() Color { return 1 - c }

func (c Color) String() string { return [...]string{"white", "black"}[c] }
