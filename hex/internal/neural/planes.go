package neural

import "bitply/hex/rules"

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
	Planes     = 16
)

// Full is the highest value in a plane.
const Full = 127

// MostPlaces is the number of cells of the largest board with its border.
const MostPlaces = (rules.MaxSide + 2) * (rules.MaxSide + 2)

// Grid is the input: a board as the mover sees it, with a border of one cell. The mover
// always joins top and bottom, so with White to move, x and y change places.
type Grid struct {
	Cells         [MostPlaces][Planes]uint8 // by Place
	Columns, Rows int
}

// Place returns the index of a cell. The border is at -1, and at Columns and Rows.
func (g *Grid) Place(x, y int) int { return (y+1)*(g.Columns+2) + x + 1 }

// Used returns the board and its border, by rows.
func (g *Grid) Used() [][Planes]uint8 { return g.Cells[:(g.Columns+2)*(g.Rows+2)] }

// Reset leaves an empty board of that shape, with its border.
func (g *Grid) Reset(columns, rows int) {
	g.Columns, g.Rows = columns, rows
	clear(g.Used())
	for x := -1; x <= columns; x++ {
		top, bottom := &g.Cells[g.Place(x, -1)], &g.Cells[g.Place(x, rows)]
		top[Stones], top[Nearness], bottom[Stones], bottom[Nearness+1] = Full, Full, Full, Full
	}
	for y := -1; y <= rows; y++ {
		left, right := &g.Cells[g.Place(-1, y)], &g.Cells[g.Place(columns, y)]
		left[Stones+1], left[Nearness+2], right[Stones+1], right[Nearness+3] = Full, Full, Full, Full
	}
}
