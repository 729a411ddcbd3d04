package neural

import (
	"sync"

	"bitply/hex/internal/planes"
	"bitply/hex/rules"
)

const (
	stride = rules.MaxSide + 2
	taps   = 7 // a cell and its neighbours
	// A step of a convolution takes this many channels from one tap.
	stepChannels = 16
	// The kernel works on this many cells at once. Short lists are made up with
	// spareCell, which lies below the board and touches none of it.
	cellsAtOnce = 6
	spareCell   = (stride+1)*stride + 1
	tensorCells = spareCell + stride + 2
	cellBytes   = 2 * channels
)

// padded is a grid whose rows are a stride apart.
type padded [planes.MostPlaces][planes.Count]uint8

// activations are from 0 to 127. Each pair of channels is stored twice, so that
// one 32-bit load spreads it over a vector:
//
//	0 1 0 1 | 2 3 2 3 | ...
type activations [tensorCells][cellBytes]uint8

// slot returns where a channel is among a cell's activations.
func slot(channel int) int { return channel&^1<<1 | channel&1 }

// stream is what the blocks add to, in 256ths.
type stream [tensorCells][channels]int16

// layer is one convolution. For each output channel:
//
//	sum        = weights · inputs, wrapping in 16 bits
//	value      = sum*gain>>15 + bias (+ the stream), saturating
//	activation = value*scale>>15, clipped to 0..127
//
// Sums in 16 bits run twice as fast as in 32. The trainer sizes the weights so
// that they fit.
type layer struct {
	weights           []int8  // by step, pair of inputs, output, and input of the pair
	steps             []int64 // byte offsets from a cell to each step's inputs
	gain, bias, scale [channels]int16
	paired            func() []pairedWeights // for the plain kernel, made on first use
}

func newLayer(inputs int) layer {
	const down = stride
	l := layer{weights: make([]int8, taps*inputs*channels)}
	l.paired = sync.OnceValue(func() []pairedWeights { return pairWeights(l.weights) })
	for _, tap := range [taps]int{-down - 1, -down, -1, 0, 1, down, down + 1} {
		for first := 0; first < inputs; first += stepChannels {
			l.steps = append(l.steps, int64(tap*cellBytes+slot(first)))
		}
	}
	return l
}

// summary holds each channel's sum over the board, and its maximum.
type summary [2][channels]int16

// Kernel is one implementation of the arithmetic. All give the same bits. Cells
// are given as byte offsets into a tensor.
type Kernel struct {
	Name string
	// widen stores the first cells of a grid as activations.
	widen func(out *activations, in *padded, cells int)
	// convolve adds to sum, if that is not nil. The cells come in sixes.
	convolve func(l *layer, bias *[channels]int16, in, out *activations, sum *stream, cells []int32)
	pool     func(out *summary, in *activations, cells []int32)
	// project gives each cell's dot product with the weights.
	project func(out *[planes.MostPlaces]int32, weights *[channels]int16, in *activations, cells []int32)
	// multiply adds weights times inputs to out, an input at a time.
	multiply func(out *[hidden]float32, weights *[pooled][hidden]float32, in *[pooled]float32)
}

// Kernels lists those that this processor can run, the fastest first.
var Kernels = append(assemblyKernels(), &plain)
