package truth

import (
	"iter"
	"math/rand/v2"

	"bitply/hex/rules"
)

// Array is a board as a plain array, by x and y. Its slow algorithms share nothing with
// the bitboards'.
type Array struct {
	Width, Height int
	At            [rules.MaxSide][rules.MaxSide]Mark
}

// Mark is what a cell holds.
type Mark uint8

// The marks.
const (
	Empty Mark = iota
	Black
	White
)

// MarkOf returns a player's mark.
func MarkOf(player rules.Player) Mark { return Black + Mark(player) }

// Point is a place on an Array, or beside it.
type Point struct{ X, Y int }

// Cell returns a point of the board as a cell.
func (p Point) Cell() rules.Cell { return rules.CellAt(p.X, p.Y) }

// Around returns the six neighbours, clockwise from the east.
func (p Point) Around() [6]Point {
	x, y := p.X, p.Y
	return [6]Point{{x + 1, y}, {x + 1, y + 1}, {x, y + 1}, {x - 1, y}, {x - 1, y - 1}, {x, y - 1}}
}

// Inside reports whether a point is on the board.
func (a *Array) Inside(p Point) bool { return p.X >= 0 && p.X < a.Width && p.Y >= 0 && p.Y < a.Height }

// Get returns a point's mark. Beyond an edge it is that edge's colour.
func (a *Array) Get(p Point) Mark {
	switch {
	case p.Y < 0 || p.Y >= a.Height:
		return Black
	case p.X < 0 || p.X >= a.Width:
		return White
	}
	return a.At[p.X][p.Y]
}

// Points yields the board's points, row by row.
func (a *Array) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for i := 0; i < a.Width*a.Height && yield(Point{i % a.Width, i / a.Width}); i++ {
		}
	}
}

// Edge returns the points along one of a colour's edges, 0 or 1.
func (a *Array) Edge(colour Mark, edge int) (points []Point) {
	for p := range a.Points() {
		if colour == Black && p.Y == edge*(a.Height-1) || colour == White && p.X == edge*(a.Width-1) {
			points = append(points, p)
		}
	}
	return points
}

// Reach marks the points that paths from some points reach through the given marks.
func (a *Array) Reach(from []Point, through, or Mark) (reached [rules.MaxSide][rules.MaxSide]bool) {
	var visit func(Point)
	visit = func(p Point) {
		if a.Inside(p) && !reached[p.X][p.Y] && (a.Get(p) == through || a.Get(p) == or) {
			reached[p.X][p.Y] = true
			for _, next := range p.Around() {
				visit(next)
			}
		}
	}
	for _, p := range from {
		visit(p)
	}
	return reached
}

// Links reports whether a colour's stones join two sets of points.
func (a *Array) Links(colour Mark, from, to []Point) bool {
	reached := a.Reach(from, colour, colour)
	for _, p := range to {
		if reached[p.X][p.Y] {
			return true
		}
	}
	return false
}

// Joined reports whether a colour has won.
func (a *Array) Joined(colour Mark) bool {
	return a.Links(colour, a.Edge(colour, 0), a.Edge(colour, 1))
}

// Position returns the same stones, with Black to move.
func (a *Array) Position() rules.Position {
	size, _ := rules.NewSize(a.Width, a.Height)
	position := rules.NewPosition(size)
	for p := range a.Points() {
		if mark := a.Get(p); mark != Empty {
			position = position.With(rules.Player(mark-Black), p.Cell())
		}
	}
	return position
}

// EverySize yields so many random boards of each width and height up to a side, from
// nearly empty to nearly full.
func EverySize(random *rand.Rand, side, each int) iter.Seq[*Array] {
	return func(yield func(*Array) bool) {
		for i := range side * side * each {
			a, filled := &Array{Width: 1 + i%side, Height: 1 + i/side%side}, random.Float64()
			for p := range a.Points() {
				if random.Float64() < filled {
					a.At[p.X][p.Y] = Black + Mark(random.IntN(2))
				}
			}
			if !yield(a) {
				return
			}
		}
	}
}

// Crowded returns a board on which Black has the most separate groups that there is room for.
func Crowded(side int) *Array {
	a := &Array{Width: side, Height: side}
	for p := range a.Points() {
		if (p.X+p.Y)%3 == 0 {
			a.At[p.X][p.Y] = Black
		}
	}
	return a
}
