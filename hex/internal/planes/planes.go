// Package planes turns a Hex board into the network's input. Most planes carry
// long-range facts that bitboards find in microseconds and that a small network
// would need many layers to work out.
//
// The mover always joins top and bottom: with White to move, x and y change places.
package planes

import (
	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
)

type set = bitboard.Set128

// The planes. Those in pairs are the mover's, then the opponent's. A change here
// needs a new network, and the trainer knows the order.
const (
	Stones     = 0  // the border counts as stones of its edge's colour
	Nearness   = 2  // by two-distance: to the mover's two edges, then the opponent's
	TwoSlack   = 6  // how nearly the cell lies on the best path by two-distance
	TwoLength  = 8  // how short that path is; the same in every cell
	OneSlack   = 10 // likewise by plain distance
	OneLength  = 12
	Vulnerable = 14
	Liberties  = 15 // of a stone's group
	Count      = 16
)

// Stride is the distance between rows of a Grid, which has a border of one cell.
const Stride = hex.MaxSide + 2

// Full is the highest value in a plane.
const Full = 127

// Grid holds the planes of each cell, by Place.
type Grid [Stride * Stride][Count]uint8

// places is indexed by the mover and the cell.
var places = func() (all [2][128]uint8) {
	for cell := range hex.Cell(hex.MaxSide * hex.MaxSide) {
		x, y := cell.XY()
		all[hex.Black][cell], all[hex.White][cell] = uint8((y+1)*Stride+x+1), uint8((x+1)*Stride+y+1)
	}
	return all
}()

// Place returns a cell's index in a Grid.
func Place(mover hex.Player, cell int) int { return int(places[mover&1][cell&127]) }

// Shape returns the columns and rows of a board as the mover sees it.
func Shape(b *board.Board) (columns, rows int) {
	if b.Turn == hex.White {
		return b.Size.Height(), b.Size.Width()
	}
	return b.Size.Width(), b.Size.Height()
}

// Distances and slacks are written on scales that fall fastest near zero, where
// one step matters most.
var (
	nearness = [256]uint8{127, 100, 78, 61, 48, 38, 30, 24, 19, 15, 12, 10, 8, 6, 5, 4}
	slack    = [256]uint8{127, 80, 50, 31, 19, 11, 6, 3, 1}
	length   = [2*far + 1]uint8{127, 127, 104, 86, 72, 60, 50, 42, 35, 29, 24, 20, 16, 13, 10, 8, 6, 4, 3, 2, 1}
)

// Set fills the grid from a board that is not over.
func (g *Grid) Set(b *board.Board, vulnerable set) {
	*g = Grid{}
	g.setBorder(Shape(b))
	at := &places[b.Turn&1]
	var r [2]routes
	var one, two [2]distances
	for side, player := range [2]hex.Player{b.Turn, b.Turn.Other()} {
		r[side].set(b, player)
		one[side].measure(&r[side], r[side].touched)
		two[side].measure(&r[side], r[side].touchedTwice)
	}
	lengths := [...]uint8{length[two[0].shortest], length[two[1].shortest], length[one[0].shortest], length[one[1].shortest]}
	for y := range b.Size.Height() {
		for cell, end := y*hex.MaxSide, y*hex.MaxSide+b.Size.Width(); cell < end; cell++ {
			cell := cell & 127
			p := &g[at[cell]]
			p[Nearness], p[Nearness+1] = nearness[two[0].from[0][cell]], nearness[two[0].from[1][cell]]
			p[Nearness+2], p[Nearness+3] = nearness[two[1].from[0][cell]], nearness[two[1].from[1][cell]]
			p[TwoSlack], p[TwoSlack+1], p[OneSlack], p[OneSlack+1] = two[0].slack(cell), two[1].slack(cell), one[0].slack(cell), one[1].slack(cell)
			p[TwoLength], p[TwoLength+1], p[OneLength], p[OneLength+1] = lengths[0], lengths[1], lengths[2], lengths[3]
		}
	}
	for side := range r {
		for _, group := range r[side].groups[:r[side].count] {
			liberties := uint8(min(8*group.liberties.Count(), Full))
			for cell := range group.stones.Cells() {
				p := &g[at[cell&127]]
				p[Stones+side], p[Liberties] = Full, liberties
			}
		}
	}
	for cell := range vulnerable.Cells() {
		g[at[cell&127]][Vulnerable] = Full
	}
}

func (g *Grid) setBorder(columns, rows int) {
	for x := range columns + 2 {
		top, bottom := &g[x], &g[(rows+1)*Stride+x]
		top[Stones], top[Nearness], bottom[Stones], bottom[Nearness+1] = Full, Full, Full, Full
	}
	for y := range rows + 2 {
		left, right := &g[y*Stride], &g[y*Stride+columns+1]
		left[Stones+1], left[Nearness+2], right[Stones+1], right[Nearness+3] = Full, Full, Full, Full
	}
}
