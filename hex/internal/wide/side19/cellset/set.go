// Code generated from hex/internal/gen/widths/set.go.tmpl by go generate ./hex/internal/gen/widths. DO NOT EDIT.

// Package cellset is the bitboard of boards up to 19x19; see hex/internal/cellset.
// Each row ends in a guard column, which no set of cells holds, so shifts need no masks.
package cellset

import (
	"iter"
	"math/bits"

	"bitply/bitboard"
)

const (
	MaxSide   = 19
	Stride    = MaxSide + 1
	Words     = 6
	Mask      = 511
	MaxGroups = 128 // 19x19 has room for 121
)

type (
	Set    struct{ w0, w1, w2, w3, w4, w5 uint64 }
	Index  = uint16
	Groups = bitboard.Set128
)

var singles = func() (sets [Capacity]Set) {
	for cell := range sets {
		var w [Words]uint64
		w[cell/64] = 1 << (cell % 64)
		sets[cell] = Join(w)
	}
	return sets
}()

func Of(cell int) Set           { return singles[cell&Mask] }
func Split(s Set) [Words]uint64 { return [Words]uint64{s.w0, s.w1, s.w2, s.w3, s.w4, s.w5} }
func Join(w [Words]uint64) Set  { return Set{w[0], w[1], w[2], w[3], w[4], w[5]} }

func (s Set) Or(t Set) Set {
	return Set{s.w0 | t.w0, s.w1 | t.w1, s.w2 | t.w2, s.w3 | t.w3, s.w4 | t.w4, s.w5 | t.w5}
}
func (s Set) And(t Set) Set {
	return Set{s.w0 & t.w0, s.w1 & t.w1, s.w2 & t.w2, s.w3 & t.w3, s.w4 & t.w4, s.w5 & t.w5}
}
func (s Set) AndNot(t Set) Set {
	return Set{s.w0 &^ t.w0, s.w1 &^ t.w1, s.w2 &^ t.w2, s.w3 &^ t.w3, s.w4 &^ t.w4, s.w5 &^ t.w5}
}
func (s Set) Empty() bool { return s.w0|s.w1|s.w2|s.w3|s.w4|s.w5 == 0 }
func (s Set) Meets(t Set) bool {
	return s.w0&t.w0|s.w1&t.w1|s.w2&t.w2|s.w3&t.w3|s.w4&t.w4|s.w5&t.w5 != 0
}
func (s Set) Within(t Set) bool {
	return s.w0&^t.w0|s.w1&^t.w1|s.w2&^t.w2|s.w3&^t.w3|s.w4&^t.w4|s.w5&^t.w5 == 0
}

func (s Set) With(cell int) Set {
	t := &singles[cell&Mask]
	return Set{s.w0 | t.w0, s.w1 | t.w1, s.w2 | t.w2, s.w3 | t.w3, s.w4 | t.w4, s.w5 | t.w5}
}

func (s Set) Without(cell int) Set {
	t := &singles[cell&Mask]
	return Set{s.w0 &^ t.w0, s.w1 &^ t.w1, s.w2 &^ t.w2, s.w3 &^ t.w3, s.w4 &^ t.w4, s.w5 &^ t.w5}
}

func (s Set) Has(cell int) bool {
	t := &singles[cell&Mask]
	return s.w0&t.w0|s.w1&t.w1|s.w2&t.w2|s.w3&t.w3|s.w4&t.w4|s.w5&t.w5 != 0
}

func (s Set) Count() (n int) {
	n += bits.OnesCount64(s.w0)
	n += bits.OnesCount64(s.w1)
	n += bits.OnesCount64(s.w2)
	n += bits.OnesCount64(s.w3)
	n += bits.OnesCount64(s.w4)
	n += bits.OnesCount64(s.w5)
	return n
}

// First returns the lowest cell, or Capacity for the empty set.
func (s Set) First() int {
	switch {
	case s.w0 != 0:
		return 64*0 + bits.TrailingZeros64(s.w0)
	case s.w1 != 0:
		return 64*1 + bits.TrailingZeros64(s.w1)
	case s.w2 != 0:
		return 64*2 + bits.TrailingZeros64(s.w2)
	case s.w3 != 0:
		return 64*3 + bits.TrailingZeros64(s.w3)
	case s.w4 != 0:
		return 64*4 + bits.TrailingZeros64(s.w4)
	case s.w5 != 0:
		return 64*5 + bits.TrailingZeros64(s.w5)
	}
	return Capacity
}

func (s Set) Rest() Set {
	switch {
	case s.w0 != 0:
		s.w0 &= s.w0 - 1
	case s.w1 != 0:
		s.w1 &= s.w1 - 1
	case s.w2 != 0:
		s.w2 &= s.w2 - 1
	case s.w3 != 0:
		s.w3 &= s.w3 - 1
	case s.w4 != 0:
		s.w4 &= s.w4 - 1
	case s.w5 != 0:
		s.w5 &= s.w5 - 1
	}
	return s
}

func (s Set) Cells() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range Split(s) {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Grow returns s with all its neighbours. The caller masks the result with its board.
func Grow(s Set) Set {
	east0, west0 := s.w0|s.w0<<1, s.w0|(s.w0>>1|s.w1<<63)
	east1, west1 := s.w1|(s.w1<<1|s.w0>>63), s.w1|(s.w1>>1|s.w2<<63)
	east2, west2 := s.w2|(s.w2<<1|s.w1>>63), s.w2|(s.w2>>1|s.w3<<63)
	east3, west3 := s.w3|(s.w3<<1|s.w2>>63), s.w3|(s.w3>>1|s.w4<<63)
	east4, west4 := s.w4|(s.w4<<1|s.w3>>63), s.w4|(s.w4>>1|s.w5<<63)
	east5, west5 := s.w5|(s.w5<<1|s.w4>>63), s.w5|s.w5>>1
	return Set{
		east0 | west0 | east0<<20 | (west0>>20 | west1<<44),
		east1 | west1 | (east1<<20 | east0>>44) | (west1>>20 | west2<<44),
		east2 | west2 | (east2<<20 | east1>>44) | (west2>>20 | west3<<44),
		east3 | west3 | (east3<<20 | east2>>44) | (west3>>20 | west4<<44),
		east4 | west4 | (east4<<20 | east3>>44) | (west4>>20 | west5<<44),
		east5 | west5 | (east5<<20 | east4>>44) | west5>>20,
	}
}

// Touches returns the cells with at least one neighbour in s, and those with at least
// two. The caller masks the results with its board.
func Touches(s Set) (once, twice Set) {
	east0, west0 := s.w0<<1, (s.w0>>1 | s.w1<<63)
	east1, west1 := (s.w1<<1 | s.w0>>63), (s.w1>>1 | s.w2<<63)
	east2, west2 := (s.w2<<1 | s.w1>>63), (s.w2>>1 | s.w3<<63)
	east3, west3 := (s.w3<<1 | s.w2>>63), (s.w3>>1 | s.w4<<63)
	east4, west4 := (s.w4<<1 | s.w3>>63), (s.w4>>1 | s.w5<<63)
	east5, west5 := (s.w5<<1 | s.w4>>63), s.w5>>1
	orEast0, orWest0, andEast0, andWest0 := s.w0|east0, s.w0|west0, s.w0&east0, s.w0&west0
	orEast1, orWest1, andEast1, andWest1 := s.w1|east1, s.w1|west1, s.w1&east1, s.w1&west1
	orEast2, orWest2, andEast2, andWest2 := s.w2|east2, s.w2|west2, s.w2&east2, s.w2&west2
	orEast3, orWest3, andEast3, andWest3 := s.w3|east3, s.w3|west3, s.w3&east3, s.w3&west3
	orEast4, orWest4, andEast4, andWest4 := s.w4|east4, s.w4|west4, s.w4&east4, s.w4&west4
	orEast5, orWest5, andEast5, andWest5 := s.w5|east5, s.w5|west5, s.w5&east5, s.w5&west5
	above0, below0, beside0 := orEast0<<20, (orWest0>>20 | orWest1<<44), east0|west0
	above1, below1, beside1 := (orEast1<<20 | orEast0>>44), (orWest1>>20 | orWest2<<44), east1|west1
	above2, below2, beside2 := (orEast2<<20 | orEast1>>44), (orWest2>>20 | orWest3<<44), east2|west2
	above3, below3, beside3 := (orEast3<<20 | orEast2>>44), (orWest3>>20 | orWest4<<44), east3|west3
	above4, below4, beside4 := (orEast4<<20 | orEast3>>44), (orWest4>>20 | orWest5<<44), east4|west4
	above5, below5, beside5 := (orEast5<<20 | orEast4>>44), orWest5>>20, east5|west5
	once.w0 = beside0 | above0 | below0
	once.w1 = beside1 | above1 | below1
	once.w2 = beside2 | above2 | below2
	once.w3 = beside3 | above3 | below3
	once.w4 = beside4 | above4 | below4
	once.w5 = beside5 | above5 | below5
	twice.w0 = east0&west0 | andEast0<<20 | (andWest0>>20 | andWest1<<44) | above0&below0 | beside0&(above0|below0)
	twice.w1 = east1&west1 | (andEast1<<20 | andEast0>>44) | (andWest1>>20 | andWest2<<44) | above1&below1 | beside1&(above1|below1)
	twice.w2 = east2&west2 | (andEast2<<20 | andEast1>>44) | (andWest2>>20 | andWest3<<44) | above2&below2 | beside2&(above2|below2)
	twice.w3 = east3&west3 | (andEast3<<20 | andEast2>>44) | (andWest3>>20 | andWest4<<44) | above3&below3 | beside3&(above3|below3)
	twice.w4 = east4&west4 | (andEast4<<20 | andEast3>>44) | (andWest4>>20 | andWest5<<44) | above4&below4 | beside4&(above4|below4)
	twice.w5 = east5&west5 | (andEast5<<20 | andEast4>>44) | andWest5>>20 | above5&below5 | beside5&(above5|below5)
	return once, twice
}

// Flood returns the cells of within that are joined to seed through within.
func Flood(seed, within Set) Set {
	reached, _ := flood(seed, within, Set{})
	return reached
}

// Joins reports whether a chain of cells in within leads from one set to the other.
func Joins(from, to, within Set) bool {
	_, joined := flood(from, within, to)
	return joined
}

// flood stops early when it meets goal.
func flood(seed, within, goal Set) (reached Set, joined bool) {
	s0 := seed.w0 & within.w0
	s1 := seed.w1 & within.w1
	s2 := seed.w2 & within.w2
	s3 := seed.w3 & within.w3
	s4 := seed.w4 & within.w4
	s5 := seed.w5 & within.w5
	for {
		old0 := s0
		old1 := s1
		old2 := s2
		old3 := s3
		old4 := s4
		old5 := s5

		// An addition's carry runs east along a whole row of stones at once.
		var sum, carry uint64
		sum, carry = bits.Add64(within.w0, s0, carry)
		s0 |= within.w0 &^ sum
		sum, carry = bits.Add64(within.w1, s1, carry)
		s1 |= within.w1 &^ sum
		sum, carry = bits.Add64(within.w2, s2, carry)
		s2 |= within.w2 &^ sum
		sum, carry = bits.Add64(within.w3, s3, carry)
		s3 |= within.w3 &^ sum
		sum, carry = bits.Add64(within.w4, s4, carry)
		s4 |= within.w4 &^ sum
		sum, carry = bits.Add64(within.w5, s5, carry)
		s5 |= within.w5 &^ sum
		_ = carry

		east0, west0 := s0|s0<<1, s0|(s0>>1|s1<<63)
		east1, west1 := s1|(s1<<1|s0>>63), s1|(s1>>1|s2<<63)
		east2, west2 := s2|(s2<<1|s1>>63), s2|(s2>>1|s3<<63)
		east3, west3 := s3|(s3<<1|s2>>63), s3|(s3>>1|s4<<63)
		east4, west4 := s4|(s4<<1|s3>>63), s4|(s4>>1|s5<<63)
		east5, west5 := s5|(s5<<1|s4>>63), s5|s5>>1
		s0 = within.w0 & (west0 | east0<<20 | (west0>>20 | west1<<44))
		s1 = within.w1 & (west1 | (east1<<20 | east0>>44) | (west1>>20 | west2<<44))
		s2 = within.w2 & (west2 | (east2<<20 | east1>>44) | (west2>>20 | west3<<44))
		s3 = within.w3 & (west3 | (east3<<20 | east2>>44) | (west3>>20 | west4<<44))
		s4 = within.w4 & (west4 | (east4<<20 | east3>>44) | (west4>>20 | west5<<44))
		s5 = within.w5 & (west5 | (east5<<20 | east4>>44) | west5>>20)

		joined = s0&goal.w0|s1&goal.w1|s2&goal.w2|s3&goal.w3|s4&goal.w4|s5&goal.w5 != 0
		if joined || (s0^old0)|(s1^old1)|(s2^old2)|(s3^old3)|(s4^old4)|(s5^old5) == 0 {
			return Set{s0, s1, s2, s3, s4, s5}, joined
		}
	}
}
