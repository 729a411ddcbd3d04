package neural

import "math"

const (
	taps = 7 // a cell and its neighbours
	// Channels are stored and worked on in slabs of this many.
	slabChannels = 16
	maxSlabs     = maxChannels / slabChannels
)

// activations are one cell's slab of channels, each from 0 to 127. A tensor holds
// the first slab of every place in a grid, then the second, and so on.
type activations [slabChannels]uint8

// values are a slab of 16-bit numbers.
type values [slabChannels]int16

// layer is one convolution. For each output channel:
//
//	sum        = weights · inputs, exactly, then saturated to 16 bits
//	value      = sum*gain>>15 + bias (+ the stream), saturating
//	activation = value*scale>>15, clipped to 0..127
//
// Both shifts round to the nearest, and halves up. A network's values all have one
// unit, since the stream keeps them from block to block.
type layer struct {
	inputs, outputs   int    // in slabs
	weights           []byte // int8 by tap, pair of inputs, output, and input of the pair
	gain, bias, scale []values
	// bordered says that the inputs beyond the board are not zero.
	bordered bool
}

// pair returns a slab of outputs' weights for two inputs, by output. The pair is one
// of the eight in a slab of inputs.
func (l *layer) pair(tap, inputs, pair, outputs int) *[2 * slabChannels]byte {
	row := (tap*l.inputs+inputs)*slabChannels/2 + pair
	return (*[2 * slabChannels]byte)(l.weights[(row*l.outputs+outputs)*2*slabChannels:])
}

// job is a convolution for a kernel to do.
type job struct {
	layout
	in, out           []activations
	gain, bias, scale []values
	// stream is added to, unless it is nil. It has a place for each slab of each of the
	// tiles' cells, in an order of the kernel's choosing.
	stream []values
	// pairs is for a kernel that takes cells in pairs, which leaves only an odd last column here.
	pairs *job
	// These are for a kernel that multiplies matrices: the inputs by place, and two slabs' sums.
	gathered []activations
	sums     [][2 * slabChannels]int32
}

// saturated is nearly always given a number that fits.
func saturated(value int32) int16 {
	if value == int32(int16(value)) {
		return int16(value)
	}
	return int16(value>>31) ^ math.MaxInt16
}
