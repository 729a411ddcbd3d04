package board

import (
	"math/bits"

	"bitply/hex"
)

// ring is a cell's six neighbours, clockwise from the east: bits 0-5 are the
// black ones and bits 6-11 the white. An edge counts as stones of its colour.
type ring uint16

const sides = 6

var ringSteps = [sides][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}}

func ringBit(player hex.Player, side int) ring { return 1 << (sides*int(player) + side) }

func (r ring) stones(player hex.Player) uint8 { return uint8(r>>(sides*player)) & 63 }

// pattern is what a ring says of the empty cell inside it.
type pattern struct {
	// dead: the cell's colour cannot matter, however the game goes on.
	dead bool
	// killers holds, by player, the sides where one stone would make it dead.
	killers [2]uint8
}

// patterns is derived by exhaustive search. In a full ring, a stone joins nothing
// new unless its colour has two separate runs round it. A cell is dead if that
// holds for every way to fill the ring.
var patterns = func() (all [1 << (2 * sides)]pattern) {
	// Adding a stone raises the index, so fuller rings are done first.
	for i := len(all) - 1; i >= 0; i-- {
		r, p := ring(i), &all[i]
		black, white := r.stones(hex.Black), r.stones(hex.White)
		if black&white != 0 {
			continue
		}
		runs := bits.OnesCount8(black &^ (black<<1 | black>>(sides-1)))
		p.dead = black|white != 63 || runs <= 1
		for side := range sides {
			for player := range hex.Player(2) {
				if (black|white)>>side&1 != 0 {
					continue
				}
				if all[r|ringBit(player, side)].dead {
					p.killers[player] |= 1 << side
				} else {
					p.dead = false
				}
			}
		}
	}
	return all
}()

func (r ring) pattern() *pattern { return &patterns[r&(1<<(2*sides)-1)] }

// commoner returns the colour with more stones in the ring.
func (r ring) commoner() hex.Player {
	if bits.OnesCount8(r.stones(hex.White)) > bits.OnesCount8(r.stones(hex.Black)) {
		return hex.White
	}
	return hex.Black
}
