package core

import (
	"math/bits"

	"bitply/hex/rules"
)

// Ring is a cell's six neighbours, clockwise from the east: bits 0-5 are the
// black ones and bits 6-11 the white. An edge counts as stones of its colour.
type Ring uint16

// Sides is the number of neighbours.
const Sides = 6

// Steps leads to each.
var Steps = [Sides][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}}

// RingOf returns the ring with one stone.
func RingOf(player rules.Player, side int) Ring { return 1 << (Sides*int(player) + side) }

func (r Ring) stones(player rules.Player) uint8 { return uint8(r>>(Sides*player)) & 63 }

// Pattern is what a ring says of the empty cell inside it.
type Pattern struct {
	// Dead: the cell's colour cannot matter, however the game goes on.
	Dead bool
	// Killers holds, by player, the sides where one stone would make it dead.
	Killers [2]uint8
}

// patterns is derived by exhaustive search. In a full ring, a stone joins nothing
// new unless its colour has two separate runs round it. A cell is dead if that
// holds for every way to fill the ring.
var patterns = func() (all [1 << (2 * Sides)]Pattern) {
	// Adding a stone raises the index, so fuller rings are done first.
	for i := len(all) - 1; i >= 0; i-- {
		r, p := Ring(i), &all[i]
		black, white := r.stones(rules.Black), r.stones(rules.White)
		if black&white != 0 {
			continue
		}
		runs := bits.OnesCount8(black &^ (black<<1 | black>>(Sides-1)))
		p.Dead = black|white != 63 || runs <= 1
		for side := range Sides {
			for player := range rules.Player(2) {
				if (black|white)>>side&1 != 0 {
					continue
				}
				if all[r|RingOf(player, side)].Dead {
					p.Killers[player] |= 1 << side
				} else {
					p.Dead = false
				}
			}
		}
	}
	return all
}()

// Pattern looks the ring up.
func (r Ring) Pattern() *Pattern { return &patterns[r&(1<<(2*Sides)-1)] }

// Commoner returns the colour with more stones in the ring.
func (r Ring) Commoner() rules.Player {
	if bits.OnesCount8(r.stones(rules.White)) > bits.OnesCount8(r.stones(rules.Black)) {
		return rules.White
	}
	return rules.Black
}
