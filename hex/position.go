// Package hex holds Hex positions up to 11x11 on 128-bit boards, for programs that work
// on the bits. Package [rules] has the same rules for boards up to 19x19.
//
// Positions are in the tournament's orientation: cell (x, y) touches (x±1, y),
// (x, y±1), (x+1, y+1) and (x-1, y-1). HTP and SGF use the mirror image;
// [Size.Name] and [Size.ParseName] translate.
package hex

import (
	"bitply/bitboard"
	"bitply/hex/internal/cellset"
	"bitply/hex/rules"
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

func (p Player) String() string { return rules.Player(p).String() }

// Position is the stones and the player to move. Positions compare with ==.
// Any counts of stones are allowed, since a forfeited move leaves them uneven.
type Position struct {
	stones [2]bitboard.Set128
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
func (p Position) Stones(player Player) bitboard.Set128 { return p.stones[player] }

// Empty returns the cells without a stone.
func (p Position) Empty() bitboard.Set128 {
	return p.size.Cells().AndNot(p.stones[Black].Or(p.stones[White]))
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
	p.stones[player] = p.stones[player].With(int(cell))
	return p
}

// Without returns the position with a cell emptied.
func (p Position) Without(cell Cell) Position {
	p.stones[Black] = p.stones[Black].Without(int(cell))
	p.stones[White] = p.stones[White].Without(int(cell))
	return p
}

// After returns the position after the mover plays on an empty cell.
func (p Position) After(cell Cell) Position { return p.With(p.turn, cell).WithTurn(p.turn.Other()) }

// Check returns why a stone cannot go on the cell, or nil.
func (p Position) Check(cell Cell) error {
	if p.size.Contains(cell) && p.Empty().Has(int(cell)) {
		return nil
	}
	return p.Rules().Check(cell.Rules())
}

// Rules returns the same position in the terms of package rules.
func (p Position) Rules() rules.Position {
	same := rules.NewPosition(p.size.rules).WithTurn(rules.Player(p.turn))
	for player, stones := range p.stones {
		for cell := range stones.Cells() {
			same = same.With(rules.Player(player), Cell(cell).Rules())
		}
	}
	return same
}

// Joined reports whether the player's stones join that player's edges.
func (p Position) Joined(player Player) bool {
	edges := p.size.Edges(player)
	return bitboard.HexJoins(edges[0], edges[1], p.stones[player&1])
}

// Winner returns the player who has won, if one has.
func (p Position) Winner() (winner Player, over bool) {
	if p.Joined(Black) {
		return Black, true
	}
	return White, p.Joined(White)
}

// WinningCells returns the empty cells where one stone would win for the player.
func (p Position) WinningCells(player Player) bitboard.Set128 {
	edges := p.size.Edges(player)
	return cellset.Joining(edges[0], edges[1], p.stones[player], p.Empty())
}
