package neural

import (
	"math"
	"slices"
)

// Output is the network's view of a position.
type Output struct {
	// ValueLogit is the logarithm of the odds that the mover wins.
	ValueLogit float32
	// Logits is indexed like the grid. It has, for each cell, the logarithm of its
	// chance of being the best move, plus some constant.
	Logits [MostPlaces]float32
}

// Evaluator holds a thread's working memory. It is not for two threads.
type Evaluator struct {
	Network *Network
	Kernel  *Kernel

	packed *convolver
	job    job
	// The borders of outer and inner stay zero.
	input, outer, inner []activations
	stream              []values
	products            []int32
	summary             summary
	features            [2 * maxChannels]float32
	units               [maxChannels]float32
	bias                [maxSlabs]values
}

// NewEvaluator returns one that uses the chosen kernel.
func NewEvaluator(n *Network) *Evaluator {
	k, _ := Chosen()
	return &Evaluator{Network: n, Kernel: k}
}

// zeroed returns a slice of zeros, in the old one's memory if they fit.
func zeroed[T any](old []T, length int) []T {
	s := slices.Grow(old[:0], length)[:length]
	clear(s)
	return s
}

// even rounds a count of slabs up, for a kernel that does two at a time.
func even(slabs int) int { return slabs + slabs%2 }

func (e *Evaluator) reshape(columns, rows int) {
	n, j := e.Network, &e.job
	if e.packed == nil {
		e.packed = n.packedFor(e.Kernel)
	}
	e.packed.arrange(j, columns, rows)
	slabs := even(n.slabs)
	e.input = zeroed(e.input, n.layers[0].inputs*j.places)
	e.outer, e.inner = zeroed(e.outer, slabs*j.places), zeroed(e.inner, slabs*j.places)
	e.stream = zeroed(e.stream, slabs*j.slots)
	e.products = zeroed(e.products, len(j.board(e.outer, 0)))
}

// Evaluate runs the network.
func (e *Evaluator) Evaluate(g *Grid, out *Output) {
	n, j := e.Network, &e.job
	if g.Columns != j.columns || g.Rows != j.rows {
		e.reshape(g.Columns, g.Rows)
	}
	for slab := range n.layers[0].inputs {
		input := e.input[slab*j.places:][:j.places]
		for place := range input {
			input[place] = activations(g.Cells[place][slab*slabChannels:])
		}
	}
	e.trunk()

	units := e.applyPooled(&n.valueHidden)
	out.ValueLogit = n.valueOut[len(units)]
	for i, unit := range units {
		out.ValueLogit += float32(max(unit, 0) * n.valueOut[i])
	}

	clear(e.products)
	for slab := range n.policy {
		e.Kernel.project(e.products, &n.policy[slab], j.board(e.outer, slab))
	}
	logits := out.Logits[j.first():][:len(e.products)]
	for i, product := range e.products {
		logits[i] = float32(product) * n.policyScale
	}
}

// trunk takes e.input to the activations that the heads read, in e.outer.
func (e *Evaluator) trunk() {
	n := e.Network
	clear(e.stream)
	e.apply(0, n.layers[0].bias, e.input, e.outer, e.stream)
	for block, pool := range n.pools {
		first, second := 2*block+1, 2*block+2
		bias := n.layers[first].bias
		if pool != nil {
			bias = e.shifted(bias, e.applyPooled(pool))
		}
		e.apply(first, bias, e.outer, e.inner, nil)
		e.apply(second, n.layers[second].bias, e.inner, e.outer, e.stream)
	}
}

func (e *Evaluator) apply(layer int, bias []values, in, out []activations, stream []values) {
	l, j := &e.Network.layers[layer], &e.job
	j.in, j.out, j.stream, j.gain, j.bias, j.scale = in, out, stream, l.gain, bias, l.scale
	e.packed.convolve(layer, j)
}

func (e *Evaluator) shifted(bias []values, shifts []float32) []values {
	for slab := range bias {
		for c, shift := range shifts[slab*slabChannels:][:slabChannels] {
			// Go's min and max of floats are slow, and a shift is seldom so large.
			if !(shift > math.MinInt16 && shift < math.MaxInt16) {
				shift = min(max(shift, math.MinInt16), math.MaxInt16)
			}
			e.bias[slab][c] = saturated(int32(bias[slab][c]) + int32(shift))
		}
	}
	return e.bias[:len(bias)]
}

// applyPooled returns a dense layer's units for the whole of e.outer.
func (e *Evaluator) applyPooled(l *dense) []float32 {
	channels, share := len(l.bias), 1/float32(e.job.columns*e.job.rows)
	for slab := range e.Network.slabs {
		e.Kernel.pool(&e.summary, e.job.board(e.outer, slab))
		means, highest := e.features[slab*slabChannels:], e.features[channels+slab*slabChannels:]
		for c := range slabChannels {
			means[c], highest[c] = float32(e.summary.sums[c])*share, float32(e.summary.highest[c])
		}
	}
	units := e.units[:copy(e.units[:], l.bias)]
	e.Kernel.multiply(units, l.weights, e.features[:2*channels])
	return units
}
