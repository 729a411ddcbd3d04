package neural

import (
	"math"

	"bitply/hex/internal/planes"
)

// Output is the network's view of a position.
type Output struct {
	// ValueLogit is the logarithm of the odds that the mover wins.
	ValueLogit float32
	// Logits has, for each cell by its place in the grid, the logarithm of its chance
	// of being best, plus some constant.
	Logits [planes.MostPlaces]float32
}

// Evaluator holds a thread's working memory. It is not for two threads.
type Evaluator struct {
	// The tensors come first, so that their cells are whole cache lines.
	input, outer, inner activations
	stream              stream

	Network *Network
	Kernel  *Kernel

	grid          padded
	columns, rows int
	cells         []int32 // those of the board, in sixes
	summary       summary
	features      [pooled]float32
	units         [hidden]float32
	bias          [channels]int16
	products      [planes.MostPlaces]int32
}

// NewEvaluator returns one that uses the fastest kernel.
func NewEvaluator(n *Network) *Evaluator { return &Evaluator{Network: n, Kernel: Kernels[0]} }

// reshape relies on the border of the tensors staying zero.
func (e *Evaluator) reshape(columns, rows int) {
	e.columns, e.rows, e.cells = columns, rows, e.cells[:0]
	e.outer, e.inner = activations{}, activations{}
	for y := range rows {
		for x := range columns {
			e.cells = append(e.cells, int32(((y+1)*stride+x+1)*cellBytes))
		}
	}
	for len(e.cells)%cellsAtOnce != 0 {
		e.cells = append(e.cells, spareCell*cellBytes)
	}
}

// Evaluate runs the network on a grid.
func (e *Evaluator) Evaluate(g *planes.Grid, j *Output) {
	if g.Columns != e.columns || g.Rows != e.rows {
		e.reshape(g.Columns, g.Rows)
	}
	for y := range g.Rows + 2 {
		copy(e.grid[y*stride:], g.Cells[y*(g.Columns+2):][:g.Columns+2])
	}
	e.trunk()

	n := e.Network
	e.applyPooled(&n.valueHidden)
	j.ValueLogit = n.valueOut[hidden]
	for i, unit := range &e.units {
		j.ValueLogit += float32(max(unit, 0) * n.valueOut[i])
	}

	e.Kernel.project(&e.products, &n.policy, &e.outer, e.cells[:g.Columns*g.Rows])
	for y := range g.Rows {
		for x, product := range e.products[y*g.Columns:][:g.Columns] {
			j.Logits[g.Place(x, y)] = float32(product) * n.policyScale
		}
	}
}

// trunk takes the grid to the activations that the heads read, in e.outer.
func (e *Evaluator) trunk() {
	n, k := e.Network, e.Kernel
	k.widen(&e.input, &e.grid, (e.rows+2)*stride)
	clear(e.stream[:(e.rows+1)*stride])
	k.convolve(&n.stem, &n.stem.bias, &e.input, &e.outer, &e.stream, e.cells)
	for i := range n.blocks {
		b := &n.blocks[i]
		e.bias = b.first.bias
		if b.pool != nil {
			e.applyPooled(b.pool)
			for c, shift := range &e.units {
				e.bias[c] = saturatedSum(e.bias[c], int16(min(max(shift, math.MinInt16), math.MaxInt16)))
			}
		}
		k.convolve(&b.first, &e.bias, &e.outer, &e.inner, nil, e.cells)
		k.convolve(&b.second, &b.second.bias, &e.inner, &e.outer, &e.stream, e.cells)
	}
}

// applyPooled sets e.units from the whole of e.outer.
func (e *Evaluator) applyPooled(l *dense) {
	area := e.columns * e.rows
	e.Kernel.pool(&e.summary, &e.outer, e.cells[:area])
	share := 1 / float32(area)
	for c := range channels {
		e.features[c], e.features[channels+c] = float32(uint16(e.summary[0][c]))*share, float32(e.summary[1][c])
	}
	e.units = l.bias
	e.Kernel.multiply(&e.units, &l.weights, &e.features)
}
