// Package features turns a Hex board into the network's input planes. Most carry
// long-range facts that bitboards find in microseconds and that a small network
// would need many layers to work out.
package features

import (
	_ "bitply/bitboard" // or Go would not inline the methods of its sets
	"bitply/hex/internal/board"
	"bitply/hex/internal/cellset"
	"bitply/hex/internal/planes"
	"bitply/hex/rules"
)

type set = cellset.Set

// Input holds the planes of one board at a time.
type Input struct {
	planes.Grid
	size   rules.Size
	mover  rules.Player
	places [2][cellset.Capacity]uint16 // by the mover and the cell
}

// Place returns a cell's index in the grid.
func (in *Input) Place(cell int) int { return int(in.places[in.mover&1][cell&cellset.Mask]) }

// Inner returns a cell's index by the grid's rows, without the border.
func (in *Input) Inner(cell int) int {
	place := in.Place(cell)
	return (place/(in.Columns+2)-1)*in.Columns + place%(in.Columns+2) - 1
}

func (in *Input) reset(b *board.Board) {
	width, height := b.Size.Width(), b.Size.Height()
	if in.size != b.Size {
		for cell := range board.Cells(b.Size).Cells() {
			x, y := cellset.XY(cell)
			in.places[rules.Black][cell], in.places[rules.White][cell] = uint16((y+1)*(width+2)+x+1), uint16((x+1)*(height+2)+y+1)
		}
	}
	if in.size, in.mover = b.Size, b.Turn; b.Turn == rules.White {
		width, height = height, width
	}
	in.Reset(width, height)
}

// Distances and slacks are written on scales that fall fastest near zero, where
// one step matters most.
var (
	nearness = [256]uint8{127, 100, 78, 61, 48, 38, 30, 24, 19, 15, 12, 10, 8, 6, 5, 4}
	slack    = [256]uint8{127, 80, 50, 31, 19, 11, 6, 3, 1}
	length   = [256]uint8{127, 127, 104, 86, 72, 60, 50, 42, 35, 29, 24, 20, 16, 13, 10, 8, 6, 4, 3, 2, 1}
)

// Set fills the grid from a board that is not over.
func (in *Input) Set(b *board.Board, vulnerable set) {
	in.reset(b)
	var r [2]routes
	var one, two [2]distances
	for side, player := range [2]rules.Player{b.Turn, b.Turn.Other()} {
		r[side].set(b, player)
		one[side].measure(&r[side], r[side].touched)
		two[side].measure(&r[side], r[side].touchedTwice)
	}
	lengths := [...]uint8{length[two[0].shortest], length[two[1].shortest], length[one[0].shortest], length[one[1].shortest]}
	for y := range b.Size.Height() {
		for cell, end := cellset.At(0, y), cellset.At(b.Size.Width(), y); cell < end; cell++ {
			cell := cell & cellset.Mask
			p := &in.Cells[in.Place(cell)]
			p[planes.Nearness], p[planes.Nearness+1] = nearness[two[0].from[0][cell]], nearness[two[0].from[1][cell]]
			p[planes.Nearness+2], p[planes.Nearness+3] = nearness[two[1].from[0][cell]], nearness[two[1].from[1][cell]]
			p[planes.TwoSlack], p[planes.TwoSlack+1] = two[0].slack(cell), two[1].slack(cell)
			p[planes.OneSlack], p[planes.OneSlack+1] = one[0].slack(cell), one[1].slack(cell)
			p[planes.TwoLength], p[planes.TwoLength+1], p[planes.OneLength], p[planes.OneLength+1] = lengths[0], lengths[1], lengths[2], lengths[3]
		}
	}
	for side := range r {
		for i := range r[side].count {
			group := &r[side].groups[i]
			liberties := uint8(min(8*group.liberties.Count(), planes.Full))
			for cell := range group.stones.Cells() {
				p := &in.Cells[in.Place(cell)]
				p[planes.Stones+side], p[planes.Liberties] = planes.Full, liberties
			}
		}
	}
	for cell := range vulnerable.Cells() {
		in.Cells[in.Place(cell)][planes.Vulnerable] = planes.Full
	}
}
