// Package orbit numbers the sets of four squares up to the board's symmetries.
// The numbering is part of the tablebase's format, and of the book's.
package orbit

import (
	"sync"

	"bitply/bitboard"
	"bitply/dc3"
)

// Symmetries counts a board's symmetries. They are numbered so that XOR composes
// them: bit 0 flips the columns and bit 1 the rows.
const Symmetries = 4

// ID names a set of four squares without a line: its orbit under the
// Symmetries times 4, plus the symmetry that takes the orbit's first set to it.
type ID uint32

// Index numbers one board's sets.
type Index struct {
	Grid   *bitboard.SquareGrid
	ids    []ID             // by rank
	Images []bitboard.Set64 // by ID; a symmetric set appears more than once
}

var indexes = [...]func() *Index{
	dc3.Small: sync.OnceValue(func() *Index { return newIndex(dc3.Small) }),
	dc3.Large: sync.OnceValue(func() *Index { return newIndex(dc3.Large) }),
}

// Of returns a board's Index, which is built on first use.
func Of(board dc3.Board) *Index { return indexes[board]() }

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

// NextSet returns the next larger number with as many bits set.
func NextSet(set bitboard.Set64) bitboard.Set64 {
	carried := set + set&-set
	return carried | (set^carried)>>(set.First()+2)
}

func newIndex(board dc3.Board) *Index {
	grid := board.Grid()
	x := &Index{Grid: grid, ids: make([]ID, choose[dc3.PiecesPerSide-1][grid.All().Count()])}
	var flipped [Symmetries][64]bitboard.Set64
	for square := range grid.All().Cells() {
		columns := [2]int{square % grid.Width(), grid.Width() - 1 - square%grid.Width()}
		rows := [2]int{square / grid.Width(), grid.Height() - 1 - square/grid.Width()}
		for s := range flipped {
			flipped[s][square] = bitboard.Cell64(rows[s>>1]*grid.Width() + columns[s&1])
		}
	}
	x.Images = make([]bitboard.Set64, 0, len(x.ids))
	// Runs of sets differ only in their lowest square, so the rest is flipped once for each run.
	var rest [Symmetries]bitboard.Set64
	for set := bitboard.Set64(1<<dc3.PiecesPerSide - 1); set <= grid.All(); set = NextSet(set) {
		if set.Rest() != rest[0] {
			clear(rest[:])
			for square := range set.Rest().Cells() {
				for s := range rest {
					rest[s] |= flipped[s][square]
				}
			}
		}
		var orbit [Symmetries]bitboard.Set64
		for s := range orbit {
			orbit[s] = rest[s] | flipped[s][set.First()&63]
		}
		if set > min(orbit[1], orbit[2], orbit[3]) || grid.HasThree(set) {
			continue
		}
		for _, image := range orbit {
			x.ids[rank(image)] = ID(len(x.Images))
			x.Images = append(x.Images, image)
		}
	}
	return x
}

// Orbits returns the number of orbits.
func (x *Index) Orbits() int { return len(x.Images) / Symmetries }

// Size is the number of different sets in an orbit: 1, 2 or 4.
func (x *Index) Size(orbit int) int {
	fixed := 0
	for _, image := range x.Images[orbit*Symmetries:][:Symmetries] {
		if image == x.Images[orbit*Symmetries] {
			fixed++
		}
	}
	return Symmetries / fixed
}

// ID returns the number of a set, which must have no line.
func (x *Index) ID(set bitboard.Set64) ID { return x.ids[rank(set)] }

// Key returns a number that a position shares with its mirror images, and with no
// other. Neither side may have a line.
func (x *Index) Key(own, other bitboard.Set64) uint32 {
	a, b := x.ID(own), x.ID(other)
	least := ID(len(x.Images))
	for s := range ID(Symmetries) {
		// More than one symmetry takes a symmetric set to its orbit's first.
		if x.Images[a^s] == x.Images[a-a%Symmetries] {
			least = min(least, x.ID(x.Images[b^s]))
		}
	}
	return uint32(a/Symmetries)*uint32(len(x.Images)) + uint32(least)
}
