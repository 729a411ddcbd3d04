// Package rules holds the rules and notation of Hex on boards up to 19x19.
//
// Positions are in the tournament's orientation: cell (x, y) touches (x±1, y),
// (x, y±1), (x+1, y+1) and (x-1, y-1). HTP and SGF use the mirror image;
// [Size.Name] and [Size.ParseName] translate.
package rules

import (
	"errors"
	"fmt"

	"bitply/bitboard"
)

// Player is a side.
type Player int

// The players.
const (
	Black Player = iota // player 1: moves first, and joins top and bottom
	White               // player 2: joins left and right
)

// Other returns the opponent.
func (p Player) Other() Player { return 1 - p }

func (p Player) String() string { return [...]string{"black", "white"}[p] }

// Position is the stones and the player to move. Positions compare with ==.
// Any counts of stones are allowed, since a forfeited move leaves them uneven.
type Position struct {
	stones [2]Cells
	size   Size
	turn   Player
}

// NewPosition returns an empty board with Black to move.
func NewPosition(size Size) Position { return Position{size: size} }

// Size returns the board's size.
func (p Position) Size() Size { return p.size }

// Turn returns the player to move.
func (p Position) Turn() Player { return p.turn }

// Stones returns one player's cells.
func (p Position) Stones(player Player) Cells { return p.stones[player] }

// Empty returns the cells without a stone.
func (p Position) Empty() Cells {
	return p.size.Cells().AndNot(p.stones[Black].Or(p.stones[White]))
}

// Blank reports whether the board has no stone.
func (p Position) Blank() bool { return p.stones == [2]Cells{} }

// Owner returns the player whose stone is on a cell, if there is one.
func (p Position) Owner(cell Cell) (owner Player, taken bool) {
	if p.stones[Black].Has(cell) {
		return Black, true
	}
	return White, p.stones[White].Has(cell)
}

// Swappable reports whether White is to answer the first stone, which the swap rule lets White take over.
func (p Position) Swappable() bool {
	return p.turn == White && p.stones[Black].Count() == 1 && p.stones[White].Empty()
}

// WithTurn returns the position with another player to move.
func (p Position) WithTurn(player Player) Position {
	p.turn = player
	return p
}

// With returns the position with a stone set on a cell of the board, in place
// of any other. The turn stays.
func (p Position) With(player Player, cell Cell) Position {
	p = p.Without(cell)
	p.stones[player] = p.stones[player].With(cell)
	return p
}

// Without returns the position with a cell emptied.
func (p Position) Without(cell Cell) Position {
	p.stones[Black] = p.stones[Black].Without(cell)
	p.stones[White] = p.stones[White].Without(cell)
	return p
}

// After returns the position after the mover plays on an empty cell.
func (p Position) After(cell Cell) Position { return p.With(p.turn, cell).WithTurn(p.turn.Other()) }

// Mirrored returns what swap-pieces makes of the position: the board is mirrored in its long
// diagonal, and the stones change colour. The turn stays.
func (p Position) Mirrored() Position {
	mirrored := Position{size: p.size.Mirrored(), turn: p.turn}
	for player, stones := range p.stones {
		for cell := range stones.All() {
			mirrored = mirrored.With(Player(player).Other(), p.size.Mirror(cell))
		}
	}
	return mirrored
}

// Check returns why a stone cannot go on the cell, or nil.
func (p Position) Check(cell Cell) error {
	if !p.size.Contains(cell) {
		return errors.New("the cell is off the board")
	}
	if !p.Empty().Has(cell) {
		return fmt.Errorf("cell %s is occupied", p.size.Name(cell))
	}
	return nil
}

// Joined reports whether the player's stones join that player's edges.
func (p Position) Joined(player Player) bool {
	first, last := p.size.edges(player)
	return first.HexJoins(last, p.stones[player].bits)
}

// Winner returns the player who has won, if one has.
func (p Position) Winner() (winner Player, over bool) {
	if p.Joined(Black) {
		return Black, true
	}
	return White, p.Joined(White)
}

// WinningCells returns the empty cells where one stone would win for the player.
func (p Position) WinningCells(player Player) Cells {
	first, last := p.size.edges(player)
	touching := func(edge bitboard.Set384) Cells {
		return Cells{edge.Or(edge.HexFlood(p.stones[player].bits).HexGrow())}
	}
	return p.Empty().And(touching(first)).And(touching(last))
}
