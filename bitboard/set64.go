// Package bitboard holds sets of board cells in machine words, and the grids
// that shift and flood them. It knows geometry but no game's rules.
package bitboard

import (
	"iter"
	"math/bits"
)

// Set64 is a set of cells numbered 0 to 63. Go's bit operators combine sets.
type Set64 uint64

// Cell64 returns the set that holds only cell.
func Cell64(cell int) Set64 { return 1 << (cell & 63) }

// Or returns the union.
func (s Set64) Or(t Set64) Set64 { return s | t }

// With returns the set with cell added.
func (s Set64) With(cell int) Set64 { return s | Cell64(cell) }

// Without returns the set with cell removed.
func (s Set64) Without(cell int) Set64 { return s &^ Cell64(cell) }

// Empty reports whether the set has no cell.
func (s Set64) Empty() bool { return s == 0 }

// Has reports whether cell is in the set.
func (s Set64) Has(cell int) bool { return s&Cell64(cell) != 0 }

// Count returns the number of cells.
func (s Set64) Count() int { return bits.OnesCount64(uint64(s)) }

// First returns the lowest cell, or 64 for the empty set.
func (s Set64) First() int { return bits.TrailingZeros64(uint64(s)) }

// Rest returns the set without its lowest cell.
func (s Set64) Rest() Set64 { return s & (s - 1) }

// Cells yields the cells in rising order.
func (s Set64) Cells() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.First()); rest = rest.Rest() {
		}
	}
}
