package tablebase

import (
	"sync"

	"bitply/bitboard"
	"bitply/dc3"
)

// symmetries counts a board's symmetries. They are numbered so that XOR composes
// them: bit 0 flips the columns and bit 1 the rows.
const symmetries = 4

// setID names a set of four squares without a line: its orbit under the
// symmetries times 4, plus the symmetry that takes the orbit's first set to it.
type setID uint32

// index numbers one board's sets of four squares, up to symmetry, and so its positions.
// The numbering is part of the file's format, and of the book's.
type index struct {
	grid   *bitboard.SquareGrid
	ids    []setID          // by rank
	images []bitboard.Set64 // by setID; a symmetric set appears more than once
}

var indexes = [...]func() *index{
	dc3.Small: sync.OnceValue(func() *index { return newIndex(dc3.Small) }),
	dc3.Large: sync.OnceValue(func() *index { return newIndex(dc3.Large) }),
}

// choose[k][n] is n choose k+1.
var choose = func() (table [dc3.PiecesPerSide][64]int) {
	for n := 1; n < 64; n++ {
		table[0][n] = n
		for k := 1; k < dc3.PiecesPerSide; k++ {
			table[k][n] = table[k][n-1] + table[k-1][n-1]
		}
	}
	return table
}()

// rank is the set's place among all four-square sets, in numeric order.
func rank(set bitboard.Set64) int {
	total := 0
	for k := range choose {
		total += choose[k][set.First()&63]
		set = set.Rest()
	}
	return total
}

// nextSet returns the next larger number with as many bits set.
func nextSet(set bitboard.Set64) bitboard.Set64 {
	carried := set + set&-set
	return carried | (set^carried)>>(set.First()+2)
}

func newIndex(board dc3.Board) *index {
	grid := board.Grid()
	x := &index{grid: grid, ids: make([]setID, choose[dc3.PiecesPerSide-1][grid.All().Count()])}
	var flipped [symmetries][64]bitboard.Set64
	for square := range grid.All().Cells() {
		columns := [2]int{square % grid.Width(), grid.Width() - 1 - square%grid.Width()}
		rows := [2]int{square / grid.Width(), grid.Height() - 1 - square/grid.Width()}
		for s := range flipped {
			flipped[s][square] = bitboard.Cell64(rows[s>>1]*grid.Width() + columns[s&1])
		}
	}
	x.images = make([]bitboard.Set64, 0, len(x.ids))
	// Runs of sets differ only in their lowest square, so the rest is flipped once for each run.
	var rest [symmetries]bitboard.Set64
	for set := bitboard.Set64(1<<dc3.PiecesPerSide - 1); set <= grid.All(); set = nextSet(set) {
		if set.Rest() != rest[0] {
			clear(rest[:])
			for square := range set.Rest().Cells() {
				for s := range rest {
					rest[s] |= flipped[s][square]
				}
			}
		}
		var orbit [symmetries]bitboard.Set64
		for s := range orbit {
			orbit[s] = rest[s] | flipped[s][set.First()&63]
		}
		if set > min(orbit[1], orbit[2], orbit[3]) || grid.HasThree(set) {
			continue
		}
		for _, image := range orbit {
			x.ids[rank(image)] = setID(len(x.images))
			x.images = append(x.images, image)
		}
	}
	return x
}

// orbits returns the number of orbits.
func (x *index) orbits() int { return len(x.images) / symmetries }

// size is the number of different sets in an orbit: 1, 2 or 4.
func (x *index) size(orbit int) int {
	fixed := 0
	for _, image := range x.images[orbit*symmetries:][:symmetries] {
		if image == x.images[orbit*symmetries] {
			fixed++
		}
	}
	return symmetries / fixed
}

// id returns the number of a set, which must have no line.
func (x *index) id(set bitboard.Set64) setID { return x.ids[rank(set)] }

// key returns a number that a position shares with its mirror images, whichever colour
// is to move, and with no other. Neither side may have a line.
func (x *index) key(p dc3.Position) uint32 {
	a, b := x.id(p.Pieces(p.Turn())), x.id(p.Pieces(p.Turn().Other()))
	least := setID(len(x.images))
	for s := range setID(symmetries) {
		// More than one symmetry takes a symmetric set to its orbit's first.
		if x.images[a^s] == x.images[a-a%symmetries] {
			least = min(least, x.id(x.images[b^s]))
		}
	}
	return uint32(a/symmetries)*uint32(len(x.images)) + uint32(least)
}

// strips is the number of 64-orbit runs that cover the opponent's sets.
func (x *index) strips() int { return (x.orbits() + 63) / 64 }

// locate turns a position so that the mover's set is first in its orbit, and returns
// group<<8 | place. A group is that orbit against one strip; its 256 places are
// symmetry*64 + orbit%64.
func (x *index) locate(own, other bitboard.Set64) uint32 {
	a, b := uint32(x.id(own)), uint32(x.id(other))
	column := b / symmetries
	return (column/64*uint32(x.orbits())+a/symmetries)<<8 | (a^b)%symmetries<<6 | column%64
}
