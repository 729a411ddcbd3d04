package tablebase

import (
	"bitply/bitboard"
	"bitply/dc3/internal/orbit"
)

const symmetries = orbit.Symmetries

type setID = orbit.ID

// index numbers one board's positions. The numbering is part of the file format.
type index struct{ *orbit.Index }

// strips is the number of 64-orbit runs that cover the opponent's sets.
func (x index) strips() int { return (x.Orbits() + 63) / 64 }

// locate turns a position so that the mover's set is first in its orbit, and returns
// group<<8 | place. A group is that orbit against one strip; its 256 places are
// symmetry*64 + orbit%64.
func (x index) locate(own, other bitboard.Set64) uint32 {
	a, b := uint32(x.ID(own)), uint32(x.ID(other))
	column := b / symmetries
	return (column/64*uint32(x.Orbits())+a/symmetries)<<8 | (a^b)%symmetries<<6 | column%64
}
