// Package board is a Hex position with its inferior cells filled in. Filling in
// never changes who wins.
//
// A dead cell may take either colour. A pair of cells is captured by a player if
// that player's stone on either kills the other: an intrusion is then answered at
// no cost, so the player may have both. A move is vulnerable if one reply kills
// it; whoever can win has a winning move that is not vulnerable, unless all are.
package board

import (
	"math/bits"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/search"
)

// Board is a position. Copy it freely.
type Board struct {
	Stones [2]bitboard.Set128
	Empty  bitboard.Set128
	Dead   bitboard.Set128 // the stones that were filled in as dead
	Turn   hex.Player
	Size   hex.Size
	keys   [2]uint64 // Zobrist keys of each player's stones
	rings  [128]ring
}

// outside is where ring updates go that fall off the grid.
const outside = 127

var (
	// Neighbours holds the cells round each cell of the largest board.
	Neighbours [128]bitboard.Set128
	beside     [128][sides]uint8
	stoneKeys  [2][128]uint64
	whiteKey   = search.ZobristKey("hex white to move", 0)
)

func init() {
	for cell := range hex.Cell(hex.MaxSide * hex.MaxSide) {
		x, y := cell.XY()
		for side, step := range ringSteps {
			beside[cell][side] = outside
			if x, y := x+step[0], y+step[1]; min(x, y) >= 0 && max(x, y) < hex.MaxSide {
				beside[cell][side] = uint8(hex.CellAt(x, y))
				Neighbours[cell] = Neighbours[cell].With(int(hex.CellAt(x, y)))
			}
		}
		for player := range stoneKeys {
			stoneKeys[player][cell] = search.ZobristKey("hex stone", 128*player+int(cell))
		}
	}
}

// Unfilled returns the position as it stands.
func Unfilled(p hex.Position) Board {
	size := p.Size()
	b := Board{Empty: size.Cells(), Turn: p.Turn(), Size: size}
	for cell := range b.Empty.Cells() {
		x, y := hex.Cell(cell).XY()
		for side, step := range ringSteps {
			if y := y + step[1]; y < 0 || y >= size.Height() {
				b.rings[cell] |= ringBit(hex.Black, side)
			} else if x := x + step[0]; x < 0 || x >= size.Width() {
				b.rings[cell] |= ringBit(hex.White, side)
			}
		}
	}
	for player := range hex.Player(2) {
		b.keys[player] = StonesKey(size, player, bitboard.Set128{})
		for cell := range p.Stones(player).Cells() {
			b.place(player, cell)
		}
	}
	return b
}

// New returns the position, filled in.
func New(p hex.Position) Board {
	b := Unfilled(p)
	b.fill(b.Empty)
	return b
}

// StonesKey returns the Zobrist key of one player's stones.
func StonesKey(size hex.Size, player hex.Player, stones bitboard.Set128) uint64 {
	key := search.ZobristKey("hex size", int(player)<<16|size.Width()<<8|size.Height())
	for cell := range stones.Cells() {
		key ^= stoneKeys[player][cell]
	}
	return key
}

// StonesKey is the function of that name for the board's own stones.
func (b *Board) StonesKey(player hex.Player) uint64 { return b.keys[player&1] }

// Key returns the position's Zobrist key.
func (b *Board) Key() uint64 { return b.keys[0] ^ b.keys[1] ^ whiteKey*uint64(b.Turn) }

func (b *Board) place(player hex.Player, cell int) {
	cell, player = cell&127, player&1
	b.Stones[player], b.Empty = b.Stones[player].With(cell), b.Empty.Without(cell)
	b.keys[player] ^= stoneKeys[player][cell]
	for side, neighbour := range &beside[cell] {
		b.rings[neighbour&127] |= ringBit(player, (side+sides/2)%sides)
	}
}

// Play makes a move on an empty cell, and fills in what follows from it.
func (b *Board) Play(cell int) {
	b.place(b.Turn, cell)
	b.Turn = b.Turn.Other()
	b.fill(Neighbours[cell&127])
}

// fill looks at the cells whose rings have changed, until nothing more does.
func (b *Board) fill(changed bitboard.Set128) {
	for {
		for changed = changed.And(b.Empty); !changed.Empty(); changed = changed.And(b.Empty) {
			changed = changed.Rest().Or(b.fillAt(changed.First() & 127))
		}
		if changed = b.fillPockets(); changed.Empty() {
			return
		}
	}
}

// fillAt fills the cell if it is dead or captured, and returns the cells affected.
func (b *Board) fillAt(cell int) (changed bitboard.Set128) {
	p := b.rings[cell].pattern()
	if p.dead {
		b.place(b.rings[cell].commoner(), cell)
		b.Dead = b.Dead.With(cell)
		return Neighbours[cell]
	}
	for player, killers := range p.killers {
		for ; killers != 0; killers &= killers - 1 {
			side := bits.TrailingZeros8(killers)
			partner := int(beside[cell][side] & 127)
			if b.rings[partner].pattern().killers[player]>>((side+sides/2)%sides)&1 != 0 {
				b.place(hex.Player(player), cell)
				b.place(hex.Player(player), partner)
				return Neighbours[cell].Or(Neighbours[partner])
			}
		}
	}
	return changed
}

// fillPockets fills the cells that a player cannot join to both edges, which are dead.
func (b *Board) fillPockets() (changed bitboard.Set128) {
	for player := range hex.Player(2) {
		edges := b.Size.Edges(player)
		live := bitboard.HexFlood(edges[1], bitboard.HexFlood(edges[0], b.Stones[player].Or(b.Empty)))
		for cell := range b.Empty.AndNot(live).Cells() {
			b.place(player.Other(), cell)
			b.Dead, changed = b.Dead.With(cell), changed.Or(Neighbours[cell&127])
		}
	}
	return changed
}

// Winner returns who has won. A won board is full, since all its cells are dead.
func (b *Board) Winner() (winner hex.Player, over bool) {
	if !b.Empty.Empty() {
		return hex.Black, false
	}
	if edges := b.Size.Edges(hex.Black); bitboard.HexJoins(edges[0], edges[1], b.Stones[hex.Black]) {
		return hex.Black, true
	}
	return hex.White, true
}

// Vulnerable returns the mover's moves that one reply would kill, or none if all
// the moves are so.
func (b *Board) Vulnerable() (cells bitboard.Set128) {
	for cell := range b.Empty.Cells() {
		if b.rings[cell&127].pattern().killers[b.Turn.Other()&1] != 0 {
			cells = cells.With(cell)
		}
	}
	if cells == b.Empty {
		return bitboard.Set128{}
	}
	return cells
}

// Killers returns the cells where a reply would kill a vulnerable move.
func (b *Board) Killers(cell int) (cells bitboard.Set128) {
	for killers := b.rings[cell].pattern().killers[b.Turn.Other()]; killers != 0; killers &= killers - 1 {
		cells = cells.With(int(beside[cell][bits.TrailingZeros8(killers)]))
	}
	return cells
}

// Captured returns the cells that have become the player's since an earlier
// board, by move or capture.
func (b *Board) Captured(player hex.Player, earlier *Board) bitboard.Set128 {
	return b.Stones[player&1].And(earlier.Empty).AndNot(b.Dead)
}

// Dominated returns the moves on the board before that are no better than the
// one which led here, that move included: it has won or killed their cells.
func (b *Board) Dominated(before *Board) bitboard.Set128 {
	return b.Stones[before.Turn&1].Or(b.Dead).And(before.Empty)
}

// Position returns the stones, those that were filled in included.
func (b *Board) Position() hex.Position { return b.moved(func(cell int) int { return cell }) }

// Opposite returns where a half turn of the board takes a cell.
func (b *Board) Opposite(cell int) int {
	return int(hex.CellAt(b.Size.Width()-1, b.Size.Height()-1)) - cell
}

// HalfTurn returns the board turned round, with no cell marked as dead.
func (b *Board) HalfTurn() Board { return Unfilled(b.moved(b.Opposite)) }

func (b *Board) moved(to func(cell int) int) hex.Position {
	p := hex.NewPosition(b.Size).WithTurn(b.Turn)
	for player, stones := range b.Stones {
		for cell := range stones.Cells() {
			p = p.With(hex.Player(player), hex.Cell(to(cell)))
		}
	}
	return p
}

// Ring returns the colours of a cell's six neighbours, in 12 bits.
func (b *Board) Ring(cell int) uint16 { return uint16(b.rings[cell&127]) }
