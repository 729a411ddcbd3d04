// Package cellset is the bitboard that the Hex algorithms are written against. This one
// has 128 bits. hex/internal/gen/widths writes wider ones with the same names.
package cellset

import (
	"math/bits"

	"bitply/bitboard"
)

const (
	// MaxSide is the greatest width and height.
	MaxSide = bitboard.HexStride
	// Stride is the distance between rows.
	Stride = bitboard.HexStride
	// Words is the length of a Set.
	Words = 2
	// Mask changes no cell's number. It spares a check of an array's bounds.
	Mask = 127
	// MaxGroups is above the 41 separate groups that one player has room for.
	MaxGroups = 64
)

// Set is a set of cells.
type Set = bitboard.Set128

// Index has room for Capacity + MaxGroups numbers, and two more.
type Index = uint8

// Of returns the set that holds only cell.
func Of(cell int) Set { return bitboard.Cell128(cell) }

// Split returns a set's words, lowest first.
func Split(s Set) [Words]uint64 { return [Words]uint64{s.Lo, s.Hi} }

// Join is the inverse of Split.
func Join(w [Words]uint64) Set { return Set{Lo: w[0], Hi: w[1]} }

// Grow is [bitboard.HexGrow].
func Grow(s Set) Set { return bitboard.HexGrow(s) }

// Touches is [bitboard.HexTouches].
func Touches(s Set) (once, twice Set) { return bitboard.HexTouches(s) }

// Flood is [bitboard.HexFlood].
func Flood(seed, within Set) Set { return bitboard.HexFlood(seed, within) }

// Joins is [bitboard.HexJoins].
func Joins(from, to, within Set) bool { return bitboard.HexJoins(from, to, within) }

// Groups is a set of numbers below MaxGroups, with the methods of a Set.
type Groups struct{ word uint64 }

func (g Groups) With(i int) Groups    { return Groups{g.word | 1<<(i&63)} }
func (g Groups) Without(i int) Groups { return Groups{g.word &^ (1 << (i & 63))} }
func (g Groups) Or(h Groups) Groups   { return Groups{g.word | h.word} }
func (g Groups) Empty() bool          { return g.word == 0 }
func (g Groups) First() int           { return bits.TrailingZeros64(g.word) }
func (g Groups) Rest() Groups         { return Groups{g.word & (g.word - 1)} }
