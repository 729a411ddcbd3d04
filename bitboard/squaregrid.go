package bitboard

import "fmt"

// SquareGrid is a rectangle of up to 64 squares, packed with no gaps: square
// (x, y) is y*Width + x.
//
//	0  1  2  3  4
//	5  6  7  8  9  ...
type SquareGrid struct {
	width, height  int
	all            Set64
	hasEast        Set64
	hasWest        Set64
	lineSteps      [4]uint
	lineStartMasks [4]Set64
}

// NewSquareGrid returns the grid. It panics unless the grid fits a Set64.
func NewSquareGrid(width, height int) SquareGrid {
	if width < 1 || height < 1 || width > 63 || width*height > 64 {
		panic(fmt.Sprintf("bitboard: a %dx%d grid does not fit 64 bits", width, height))
	}
	g := SquareGrid{width: width, height: height}
	g.all = g.stepsInside(0, 0)
	g.hasEast = g.stepsInside(1, 0)
	g.hasWest = g.stepsInside(-1, 0)
	for i, d := range [4][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
		g.lineSteps[i] = uint(d[1]*width + d[0])
		g.lineStartMasks[i] = g.stepsInside(2*d[0], 2*d[1])
	}
	return g
}

// stepsInside returns the squares that stay on the grid when moved by (dx, dy).
func (g *SquareGrid) stepsInside(dx, dy int) Set64 {
	var squares Set64
	for square := range g.width * g.height {
		if g.Contains(square%g.width+dx, square/g.width+dy) {
			squares |= Cell64(square)
		}
	}
	return squares
}

// Width returns the number of columns.
func (g *SquareGrid) Width() int { return g.width }

// Height returns the number of rows.
func (g *SquareGrid) Height() int { return g.height }

// All returns every square.
func (g *SquareGrid) All() Set64 { return g.all }

// Contains reports whether (x, y), counted from 0, is on the grid.
func (g *SquareGrid) Contains(x, y int) bool {
	return x >= 0 && x < g.width && y >= 0 && y < g.height
}

// North moves every square up a row; what leaves the grid is dropped.
func (g *SquareGrid) North(s Set64) Set64 { return s >> (g.width & 63) }

// South moves every square down a row.
func (g *SquareGrid) South(s Set64) Set64 { return s << (g.width & 63) & g.all }

// East moves every square right a column.
func (g *SquareGrid) East(s Set64) Set64 { return s & g.hasEast << 1 }

// West moves every square left a column.
func (g *SquareGrid) West(s Set64) Set64 { return s & g.hasWest >> 1 }

// Around returns the squares that share a side with a square of s.
func (g *SquareGrid) Around(s Set64) Set64 {
	return g.North(s) | g.South(s) | g.East(s) | g.West(s)
}

// HasThree reports whether s has three adjacent squares in a row, column or
// diagonal.
func (g *SquareGrid) HasThree(s Set64) bool {
	var starts Set64
	for i := range g.lineSteps {
		step := g.lineSteps[i] & 63
		starts |= s & (s >> step) & (s >> step >> step) & g.lineStartMasks[i]
	}
	return starts != 0
}

// Threes returns every line of three adjacent squares.
func (g *SquareGrid) Threes() []Set64 {
	var lines []Set64
	for i, step := range g.lineSteps {
		for start := range g.lineStartMasks[i].Cells() {
			first := Cell64(start)
			lines = append(lines, first|first<<step|first<<(2*step))
		}
	}
	return lines
}
