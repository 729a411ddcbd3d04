// Code generated from hex/internal/gen/widths/set.go.tmpl by go generate ./hex/internal/gen/widths. DO NOT EDIT.

// Package cellset is the bitboard of boards up to 15x15; see hex/internal/cellset.
// Each row ends in a guard column, which no set of cells holds, so shifts need no masks.
package cellset

import (
	"iter"
	"math/bits"

	"bitply/bitboard"
)

const (
	MaxSide   = 15
	Stride    = MaxSide + 1
	Words     = 4
	Mask      = 255
	MaxGroups = 128 // 19x19 has room for 121
)

type (
	Set    struct{ w0, w1, w2, w3 uint64 }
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
func Split(s Set) [Words]uint64 { return [Words]uint64{s.w0, s.w1, s.w2, s.w3} }
func Join(w [Words]uint64) Set  { return Set{w[0], w[1], w[2], w[3]} }

func (s Set) Or(t Set) Set      { return Set{s.w0 | t.w0, s.w1 | t.w1, s.w2 | t.w2, s.w3 | t.w3} }
func (s Set) And(t Set) Set     { return Set{s.w0 & t.w0, s.w1 & t.w1, s.w2 & t.w2, s.w3 & t.w3} }
func (s Set) AndNot(t Set) Set  { return Set{s.w0 &^ t.w0, s.w1 &^ t.w1, s.w2 &^ t.w2, s.w3 &^ t.w3} }
func (s Set) Empty() bool       { return s.w0|s.w1|s.w2|s.w3 == 0 }
func (s Set) Meets(t Set) bool  { return s.w0&t.w0|s.w1&t.w1|s.w2&t.w2|s.w3&t.w3 != 0 }
func (s Set) Within(t Set) bool { return s.w0&^t.w0|s.w1&^t.w1|s.w2&^t.w2|s.w3&^t.w3 == 0 }

func (s Set) With(cell int) Set {
	t := &singles[cell&Mask]
	return Set{s.w0 | t.w0, s.w1 | t.w1, s.w2 | t.w2, s.w3 | t.w3}
}

func (s Set) Without(cell int) Set {
	t := &singles[cell&Mask]
	return Set{s.w0 &^ t.w0, s.w1 &^ t.w1, s.w2 &^ t.w2, s.w3 &^ t.w3}
}

func (s Set) Has(cell int) bool {
	t := &singles[cell&Mask]
	return s.w0&t.w0|s.w1&t.w1|s.w2&t.w2|s.w3&t.w3 != 0
}

func (s Set) Count() (n int) {
	n += bits.OnesCount64(s.w0)
	n += bits.OnesCount64(s.w1)
	n += bits.OnesCount64(s.w2)
	n += bits.OnesCount64(s.w3)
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
	east0, west0 := s.w0|s.w0<<1, s.w0|s.w0>>1
	east1, west1 := s.w1|s.w1<<1, s.w1|s.w1>>1
	east2, west2 := s.w2|s.w2<<1, s.w2|s.w2>>1
	east3, west3 := s.w3|s.w3<<1, s.w3|s.w3>>1
	return Set{
		east0 | west0 | east0<<16 | (west0>>16 | west1<<48),
		east1 | west1 | (east1<<16 | east0>>48) | (west1>>16 | west2<<48),
		east2 | west2 | (east2<<16 | east1>>48) | (west2>>16 | west3<<48),
		east3 | west3 | (east3<<16 | east2>>48) | west3>>16,
	}
}

// Touches returns the cells with at least one neighbour in s, and those with at least
// two. The caller masks the results with its board.
func Touches(s Set) (once, twice Set) {
	east0, west0 := s.w0<<1, s.w0>>1
	east1, west1 := s.w1<<1, s.w1>>1
	east2, west2 := s.w2<<1, s.w2>>1
	east3, west3 := s.w3<<1, s.w3>>1
	orEast0, orWest0, andEast0, andWest0 := s.w0|east0, s.w0|west0, s.w0&east0, s.w0&west0
	orEast1, orWest1, andEast1, andWest1 := s.w1|east1, s.w1|west1, s.w1&east1, s.w1&west1
	orEast2, orWest2, andEast2, andWest2 := s.w2|east2, s.w2|west2, s.w2&east2, s.w2&west2
	orEast3, orWest3, andEast3, andWest3 := s.w3|east3, s.w3|west3, s.w3&east3, s.w3&west3
	above0, below0, beside0 := orEast0<<16, (orWest0>>16 | orWest1<<48), east0|west0
	above1, below1, beside1 := (orEast1<<16 | orEast0>>48), (orWest1>>16 | orWest2<<48), east1|west1
	above2, below2, beside2 := (orEast2<<16 | orEast1>>48), (orWest2>>16 | orWest3<<48), east2|west2
	above3, below3, beside3 := (orEast3<<16 | orEast2>>48), orWest3>>16, east3|west3
	once.w0 = beside0 | above0 | below0
	once.w1 = beside1 | above1 | below1
	once.w2 = beside2 | above2 | below2
	once.w3 = beside3 | above3 | below3
	twice.w0 = east0&west0 | andEast0<<16 | (andWest0>>16 | andWest1<<48) | above0&below0 | beside0&(above0|below0)
	twice.w1 = east1&west1 | (andEast1<<16 | andEast0>>48) | (andWest1>>16 | andWest2<<48) | above1&below1 | beside1&(above1|below1)
	twice.w2 = east2&west2 | (andEast2<<16 | andEast1>>48) | (andWest2>>16 | andWest3<<48) | above2&below2 | beside2&(above2|below2)
	twice.w3 = east3&west3 | (andEast3<<16 | andEast2>>48) | andWest3>>16 | above3&below3 | beside3&(above3|below3)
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
	for {
		old0 := s0
		old1 := s1
		old2 := s2
		old3 := s3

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
		_ = carry

		east0, west0 := s0|s0<<1, s0|s0>>1
		east1, west1 := s1|s1<<1, s1|s1>>1
		east2, west2 := s2|s2<<1, s2|s2>>1
		east3, west3 := s3|s3<<1, s3|s3>>1
		s0 = within.w0 & (west0 | east0<<16 | (west0>>16 | west1<<48))
		s1 = within.w1 & (west1 | (east1<<16 | east0>>48) | (west1>>16 | west2<<48))
		s2 = within.w2 & (west2 | (east2<<16 | east1>>48) | (west2>>16 | west3<<48))
		s3 = within.w3 & (west3 | (east3<<16 | east2>>48) | west3>>16)

		joined = s0&goal.w0|s1&goal.w1|s2&goal.w2|s3&goal.w3 != 0
		if joined || (s0^old0)|(s1^old1)|(s2^old2)|(s3^old3) == 0 {
			return Set{s0, s1, s2, s3}, joined
		}
	}
}
