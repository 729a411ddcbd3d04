package tablebase

import (
	"sync"

	"bitply/bitboard"
	"bitply/dc3"
)

// A board has four symmetries, numbered so that XOR composes them: bit 0 flips
// the columns and bit 1 the rows.
const symmetries = 4

// setID names a set of four squares without a line: its orbit under the
// symmetries times 4, plus the symmetry that takes the orbit's first set to it.
type setID uint32

// index numbers one board's sets. The numbering is part of the file format.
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
	for set := bitboard.Set64(1<<dc3.PiecesPerSide - 1); set <= grid.All(); set = nextSet(set) {
		var orbit [symmetries]bitboard.Set64
		for square := range set.Cells() {
			for s := range orbit {
				orbit[s] |= flipped[s][square]
			}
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

func (x *index) orbits() int { return len(x.images) / symmetries }

// strips is the number of 64-orbit runs that cover the opponent's sets.
func (x *index) strips() int { return (x.orbits() + 63) / 64 }

// orbitSize is the number of different sets in an orbit: 1, 2 or 4.
func (x *index) orbitSize(orbit int) int {
	fixed := 0
	for _, image := range x.images[orbit*symmetries:][:symmetries] {
		if image == x.images[orbit*symmetries] {
			fixed++
		}
	}
	return symmetries / fixed
}

// locate turns a position so that the mover's set is first in its orbit. A group
// is that orbit against one strip; its 256 places are symmetry*64 + orbit%64.
func (x *index) locate(own, other bitboard.Set64) (group int, place byte) {
	a, b := x.ids[rank(own)], x.ids[rank(other)]
	orbit := int(b / symmetries)
	return orbit/64*x.orbits() + int(a/symmetries), byte((a^b)%symmetries)<<6 | byte(orbit%64)
}
