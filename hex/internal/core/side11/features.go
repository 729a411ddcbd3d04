package side11

import (
	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

// Input holds the network's planes for one board at a time. Most carry long-range facts that
// bitboards find in microseconds, and that a small network would need many layers to work out.
type Input struct {
	neural.Grid
	size   rules.Size
	mover  rules.Player
	places [2][capacity]uint16 // by the mover and the cell
}

// Place returns a cell's index in the grid.
func (in *Input) Place(cell int) int { return int(in.places[in.mover&1][cell&cellMask]) }

func (in *Input) reset(b *Board) {
	width, height := b.Size.Width(), b.Size.Height()
	if in.size != b.Size {
		for cell := range Cells(b.Size).Cells() {
			x, y := XY(cell)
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
func (in *Input) Set(b *Board, vulnerable set) {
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
		for cell, end := At(0, y), At(b.Size.Width(), y); cell < end; cell++ {
			cell := cell & cellMask
			p := &in.Cells[in.Place(cell)]
			p[neural.Nearness], p[neural.Nearness+1] = nearness[two[0].from[0][cell]], nearness[two[0].from[1][cell]]
			p[neural.Nearness+2], p[neural.Nearness+3] = nearness[two[1].from[0][cell]], nearness[two[1].from[1][cell]]
			p[neural.TwoSlack], p[neural.TwoSlack+1] = two[0].slack(cell), two[1].slack(cell)
			p[neural.OneSlack], p[neural.OneSlack+1] = one[0].slack(cell), one[1].slack(cell)
			p[neural.TwoLength], p[neural.TwoLength+1], p[neural.OneLength], p[neural.OneLength+1] = lengths[0], lengths[1], lengths[2], lengths[3]
		}
	}
	for side := range r {
		for i := range r[side].count {
			group := &r[side].groups[i]
			liberties := uint8(min(8*group.liberties.Count(), neural.Full))
			for cell := range group.stones.Cells() {
				p := &in.Cells[in.Place(cell)]
				p[neural.Stones+side], p[neural.Liberties] = neural.Full, liberties
			}
		}
	}
	for cell := range vulnerable.Cells() {
		in.Cells[in.Place(cell)][neural.Vulnerable] = neural.Full
	}
}
