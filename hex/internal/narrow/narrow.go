// Package narrow translates between package rules and the 128-bit types of package hex,
// for the functions that still take or return those.
package narrow

import (
	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/rules"
)

// Cell returns hex.NoCell for a cell beyond 11x11.
func Cell(c rules.Cell) hex.Cell {
	if !rules.Square(hex.MaxSide).Contains(c) {
		return hex.NoCell
	}
	return hex.CellAt(c.XY())
}

// Set takes cells within 11x11.
func Set(cells rules.Cells) (set bitboard.Set128) {
	for cell := range cells.All() {
		set = set.With(int(Cell(cell)))
	}
	return set
}

// Cells is the inverse of Set.
func Cells(set bitboard.Set128) (cells rules.Cells) {
	for cell := range set.Cells() {
		cells = cells.With(hex.Cell(cell).Rules())
	}
	return cells
}

// Size returns the same size in the terms of package rules.
func Size(size hex.Size) rules.Size { return hex.NewPosition(size).Rules().Size() }

// Position refuses a board beyond 11x11.
func Position(p rules.Position) (hex.Position, error) {
	size, err := hex.NewSize(p.Size().Width(), p.Size().Height())
	if err != nil {
		return hex.Position{}, err
	}
	same := hex.NewPosition(size).WithTurn(hex.Player(p.Turn()))
	for player := range rules.Player(2) {
		for cell := range p.Stones(player).All() {
			same = same.With(hex.Player(player), Cell(cell))
		}
	}
	return same, nil
}

// NewSize is rules.NewSize with the limit of package hex.
func NewSize(width, height int) (rules.Size, error) {
	size, err := hex.NewSize(width, height)
	return Size(size), err
}
