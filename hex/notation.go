package hex

import "bitply/hex/rules"

// Name returns a cell's name in HTP and SGF, such as "e2". Their columns run
// the other way from the tournament's.
func (s Size) Name(c Cell) string { return s.rules.Name(c.Rules()) }

// Named returns the cell in HTP's column and row, counted from 0, or NoCell if
// that is off the board.
func (s Size) Named(column, row int) Cell { return cellOf(s.rules.Named(column, row)) }

// ParseName reads a name such as "e2", in either letter case.
func (s Size) ParseName(name string) (Cell, error) {
	cell, err := s.rules.ParseName(name)
	return cellOf(cell), err
}

// ParsePlayer reads "black", "white", "b" or "w", in either letter case.
func ParsePlayer(name string) (Player, error) {
	player, err := rules.ParsePlayer(name)
	return Player(player), err
}

// String draws the board as HTP programs do, with X for Black and O for White.
func (p Position) String() string { return p.Rules().String() }
