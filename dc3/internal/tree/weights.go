package tree

import (
	"sync"

	"bitply/bitboard"
	"bitply/dc3"
)

// classStride is the row length of the Square and Pair tables.
const classStride = 7

// Weights is a linear evaluation for the side to move. Square and Pair count
// for the mover's pieces and against the opponent's.
type Weights struct {
	Square  [3 * classStride]int // by distance from the nearest row and column edge
	Pair    [6 * classStride]int // by the rows and columns between two pieces
	Contact [6]int               // threats, empty thirds and room to move: the mover's, then the opponent's
	Tempo   int
	// Contempt counts for the side that is searching, which makes it play on
	// rather than repeat.
	Contempt int
}

//go:generate go run ../../../cmd/gen dc3-weights -o fitted.go

// Evaluation is a heuristic, with its tables for both boards built on first use.
type Evaluation struct{ tables [2]func() *tables }

// NewEvaluation returns the heuristic with the given weights for 5x4 and 7x6.
func NewEvaluation(small, large Weights) *Evaluation {
	return &Evaluation{[2]func() *tables{
		sync.OnceValue(func() *tables { return newTables(dc3.Small, small) }),
		sync.OnceValue(func() *tables { return newTables(dc3.Large, large) }),
	}}
}

// adjacentPairs scores 1 for two pieces that touch in a row, column or diagonal.
var adjacentPairs = Weights{Pair: [6 * classStride]int{1: 1, classStride: 1, classStride + 1: 1}}

var (
	// Naive is the assignment's heuristic: runs of two, own less the opponent's.
	Naive = NewEvaluation(adjacentPairs, adjacentPairs)
	// Improved has weights fitted to exact results.
	Improved = NewEvaluation(fitted[dc3.Small], fitted[dc3.Large])
)

func squareClass(grid *bitboard.SquareGrid, square int) int {
	x, y := square%grid.Width(), square/grid.Width()
	return min(y, grid.Height()-1-y)*classStride + min(x, grid.Width()-1-x)
}

func pairClass(grid *bitboard.SquareGrid, a, b int) int {
	dx, dy := a%grid.Width()-b%grid.Width(), a/grid.Width()-b/grid.Width()
	return max(dy, -dy)*classStride + max(dx, -dx)
}

// Features returns how many times each weight counts in a position's evaluation.
func Features(p dc3.Position) *Weights {
	t, grid := Naive.tables[p.Board()](), p.Board().Grid()
	f := &Weights{Tempo: 1, Contempt: 1}
	var shapes [2]shape
	for side, c := range [2]dc3.Color{p.Turn(), p.Turn().Other()} {
		t.measure(&shapes[side], p.Pieces(c))
		for rest := p.Pieces(c); rest != 0; rest = rest.Rest() {
			f.Square[squareClass(grid, rest.First())] += 1 - 2*side
			for partner := range rest.Rest().Cells() {
				f.Pair[pairClass(grid, rest.First(), partner)] += 1 - 2*side
			}
		}
	}
	free := t.free(&shapes[0], &shapes[1])
	for side, s := range shapes {
		f.Contact[side], f.Contact[2+side], f.Contact[4+side] = s.wins.Count(), (s.thirds & free).Count(), (s.around & free).Count()
	}
	return f
}

// Terms returns a pointer to every weight, in a fixed order.
func (w *Weights) Terms() []*int {
	terms := []*int{&w.Tempo, &w.Contempt}
	for _, group := range [][]int{w.Square[:], w.Pair[:], w.Contact[:]} {
		for i := range group {
			terms = append(terms, &group[i])
		}
	}
	return terms
}
