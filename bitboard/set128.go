package bitboard

import (
	"iter"
	"math/bits"
)

// Set128 is a set of cells numbered 0 to 127. It is a struct because Go keeps
// two fields in registers, and an array of two words in memory.
type Set128 struct{ Lo, Hi uint64 }

// A load is cheaper than the branch or the two guarded shifts it replaces.
var singles = func() (sets [128]Set128) {
	for cell := range 64 {
		sets[cell].Lo = 1 << cell
		sets[cell+64].Hi = 1 << cell
	}
	return sets
}()

// Cell128 returns the set that holds only cell.
func Cell128(cell int) Set128 { return singles[cell&127] }

// Join128 returns the set with these words, lowest first.
func Join128(w [2]uint64) Set128 { return Set128{w[0], w[1]} }

// Words is the inverse of Join128.
func (s Set128) Words() [2]uint64 { return [2]uint64{s.Lo, s.Hi} }

// Or returns the union.
func (s Set128) Or(t Set128) Set128 { return Set128{s.Lo | t.Lo, s.Hi | t.Hi} }

// And returns the intersection.
func (s Set128) And(t Set128) Set128 { return Set128{s.Lo & t.Lo, s.Hi & t.Hi} }

// AndNot returns the cells of s that are not in t.
func (s Set128) AndNot(t Set128) Set128 { return Set128{s.Lo &^ t.Lo, s.Hi &^ t.Hi} }

// With returns the set with cell added.
func (s Set128) With(cell int) Set128 { return s.Or(Cell128(cell)) }

// Without returns the set with cell removed.
func (s Set128) Without(cell int) Set128 { return s.AndNot(Cell128(cell)) }

// Empty reports whether the set has no cell.
func (s Set128) Empty() bool { return s.Lo|s.Hi == 0 }

// Meets reports whether the sets share a cell.
func (s Set128) Meets(t Set128) bool { return s.Lo&t.Lo|s.Hi&t.Hi != 0 }

// Within reports whether every cell of s is in t.
func (s Set128) Within(t Set128) bool { return s.Lo&^t.Lo|s.Hi&^t.Hi == 0 }

// Has reports whether cell is in the set.
func (s Set128) Has(cell int) bool { return s.Meets(Cell128(cell)) }

// Count returns the number of cells.
func (s Set128) Count() int { return bits.OnesCount64(s.Lo) + bits.OnesCount64(s.Hi) }

// First returns the lowest cell, or 128 for the empty set.
func (s Set128) First() int {
	if s.Lo != 0 {
		return bits.TrailingZeros64(s.Lo)
	}
	return 64 + bits.TrailingZeros64(s.Hi)
}

// Rest returns the set without its lowest cell.
func (s Set128) Rest() Set128 {
	lo, borrow := bits.Sub64(s.Lo, 1, 0)
	return Set128{s.Lo & lo, s.Hi & (s.Hi - borrow)}
}

// Cells yields the cells in rising order.
func (s Set128) Cells() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; !rest.Empty() && yield(rest.First()); rest = rest.Rest() {
		}
	}
}
