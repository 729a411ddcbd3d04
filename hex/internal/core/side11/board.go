package side11

import (
	"math/bits"

	"bitply/hex/internal/core"
	"bitply/hex/rules"
	"bitply/search"
)

// Board is a position with its inferior cells filled in, which never changes who wins.
// Copy it freely.
//
// A dead cell may take either colour. A pair of cells is captured by a player if
// that player's stone on either kills the other: an intrusion is then answered at
// no cost, so the player may have both. A move is vulnerable if one reply kills
// it; whoever can win has a winning move that is not vulnerable, unless all are.
type Board struct {
	Stones [2]set
	Empty  set
	Dead   set // the stones that were filled in as dead
	Turn   rules.Player
	Size   rules.Size
	keys   [2]uint64 // Zobrist keys of each player's stones
	rings  [capacity]core.Ring
}

// outside is where ring updates go that fall off the grid.
const outside = capacity - 1

var (
	// Neighbours holds the cells round each cell of the largest board.
	Neighbours [capacity]set
	beside     [capacity][core.Sides]index
	stoneKeys  [2][capacity]uint64
	whiteKey   = search.ZobristKey("hex white to move", 0)
)

func init() {
	for cell := range top[maxSide].Cells() {
		x, y := XY(cell)
		for side, step := range core.Steps {
			beside[cell][side] = outside
			if x, y := x+step[0], y+step[1]; min(x, y) >= 0 && max(x, y) < maxSide {
				beside[cell][side] = index(At(x, y))
				Neighbours[cell] = Neighbours[cell].With(At(x, y))
			}
		}
		id := core.ID(Cell(cell))
		for player := range stoneKeys {
			// State files hold keys, so a narrow board's cannot change.
			stoneKeys[player][cell] = search.ZobristKey("hex stone", id/128*256+128*player+id%128)
		}
	}
}

// Unfilled returns the position as it stands.
func Unfilled(p rules.Position) Board {
	size := p.Size()
	b := Board{Empty: Cells(size), Turn: p.Turn(), Size: size}
	for cell := range b.Empty.Cells() {
		x, y := XY(cell)
		for side, step := range core.Steps {
			if y := y + step[1]; y < 0 || y >= size.Height() {
				b.rings[cell] |= core.RingOf(rules.Black, side)
			} else if x := x + step[0]; x < 0 || x >= size.Width() {
				b.rings[cell] |= core.RingOf(rules.White, side)
			}
		}
	}
	for player := range rules.Player(2) {
		b.keys[player] = stonesKey(size, player, set{})
		for cell := range p.Stones(player).All() {
			b.place(player, Number(cell))
		}
	}
	return b
}

// New returns the position, filled in.
func New(p rules.Position) Board {
	b := Unfilled(p)
	b.fill(b.Empty)
	return b
}

// stonesKey returns the Zobrist key of one player's stones.
func stonesKey(size rules.Size, player rules.Player, stones set) uint64 {
	key := search.ZobristKey("hex size", int(player)<<16|size.Width()<<8|size.Height())
	for cell := range stones.Cells() {
		key ^= stoneKeys[player][cell]
	}
	return key
}

// Key returns the position's Zobrist key.
func (b *Board) Key() uint64 { return b.keys[0] ^ b.keys[1] ^ whiteKey*uint64(b.Turn) }

func (b *Board) place(player rules.Player, cell int) {
	cell, player = cell&cellMask, player&1
	b.Stones[player], b.Empty = b.Stones[player].With(cell), b.Empty.Without(cell)
	b.keys[player] ^= stoneKeys[player][cell]
	for side, neighbour := range &beside[cell] {
		b.rings[neighbour&cellMask] |= core.RingOf(player, (side+core.Sides/2)%core.Sides)
	}
}

// Play makes a move on an empty cell, and fills in what follows from it.
func (b *Board) Play(cell int) {
	b.place(b.Turn, cell)
	b.Turn = b.Turn.Other()
	b.fill(Neighbours[cell&cellMask])
}

// fill looks at the cells whose rings have changed, until nothing more does.
func (b *Board) fill(changed set) {
	for {
		for changed = changed.And(b.Empty); !changed.Empty(); changed = changed.And(b.Empty) {
			changed = changed.Rest().Or(b.fillAt(changed.First() & cellMask))
		}
		if changed = b.fillPockets(); changed.Empty() {
			return
		}
	}
}

// fillAt fills the cell if it is dead or captured, and returns the cells affected.
func (b *Board) fillAt(cell int) (changed set) {
	p := b.rings[cell].Pattern()
	if p.Dead {
		b.place(b.rings[cell].Commoner(), cell)
		b.Dead = b.Dead.With(cell)
		return Neighbours[cell]
	}
	for player, killers := range p.Killers {
		for ; killers != 0; killers &= killers - 1 {
			side := bits.TrailingZeros8(killers)
			partner := int(beside[cell][side] & cellMask)
			if b.rings[partner].Pattern().Killers[player]>>((side+core.Sides/2)%core.Sides)&1 != 0 {
				b.place(rules.Player(player), cell)
				b.place(rules.Player(player), partner)
				return Neighbours[cell].Or(Neighbours[partner])
			}
		}
	}
	return changed
}

// fillPockets fills the cells that a player cannot join to both edges, which are dead.
func (b *Board) fillPockets() (changed set) {
	for player := range rules.Player(2) {
		first, last := Edges(b.Size, player)
		live := last.HexFlood(first.HexFlood(b.Stones[player].Or(b.Empty)))
		for cell := range b.Empty.AndNot(live).Cells() {
			b.place(player.Other(), cell)
			b.Dead, changed = b.Dead.With(cell), changed.Or(Neighbours[cell&cellMask])
		}
	}
	return changed
}

// Winner returns who has won. A won board is full, since all its cells are dead.
func (b *Board) Winner() (winner rules.Player, over bool) {
	if !b.Empty.Empty() {
		return rules.Black, false
	}
	if first, last := Edges(b.Size, rules.Black); first.HexJoins(last, b.Stones[rules.Black]) {
		return rules.Black, true
	}
	return rules.White, true
}

// Vulnerable returns the mover's moves that one reply would kill, or none if all
// the moves are so.
func (b *Board) Vulnerable() (cells set) {
	for cell := range b.Empty.Cells() {
		if b.rings[cell&cellMask].Pattern().Killers[b.Turn.Other()&1] != 0 {
			cells = cells.With(cell)
		}
	}
	if cells == b.Empty {
		return set{}
	}
	return cells
}

// Killers returns the cells where a reply would kill a vulnerable move.
func (b *Board) Killers(cell int) (cells set) {
	for killers := b.rings[cell].Pattern().Killers[b.Turn.Other()]; killers != 0; killers &= killers - 1 {
		cells = cells.With(int(beside[cell][bits.TrailingZeros8(killers)]))
	}
	return cells
}

// Captured returns the cells that have become the player's since an earlier
// board, by move or capture.
func (b *Board) Captured(player rules.Player, earlier *Board) set {
	return b.Stones[player&1].And(earlier.Empty).AndNot(b.Dead)
}

// Dominated returns the moves on the board before that are no better than the
// one which led here, that move included: it has won or killed their cells.
func (b *Board) Dominated(before *Board) set {
	return b.Stones[before.Turn&1].Or(b.Dead).And(before.Empty)
}

// Position returns the stones, those that were filled in included.
func (b *Board) Position() rules.Position {
	p := rules.NewPosition(b.Size).WithTurn(b.Turn)
	for player, stones := range b.Stones {
		for cell := range stones.Cells() {
			p = p.With(rules.Player(player), Cell(cell))
		}
	}
	return p
}
