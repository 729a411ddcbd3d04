//go:build (amd64 || arm64) && !purego

package neural

import (
	"encoding/binary"
	"slices"
)

const (
	quadWords  = 8
	chunkBytes = slabChannels * slabChannels
)

// quad has the int8 weights from four inputs to each of a slab's outputs. The outputs come
// as 0-3, 8-11, 4-7, 12-15, which AVX2's packing of two registers puts in order.
type quad [quadWords]uint64

// chunk takes a slab of inputs at one tap.
type chunk [slabChannels / 4]quad

// step has a tile multiply some inputs by a chunk.
type step struct {
	weights uint16 // the chunk's offset in the slab's weights, counting a byte for each
	inputs  uint8  // an index into the layout's offsets
	ends    uint8
}

func (s step) chunk() int { return int(s.weights) / chunkBytes }

// A step may end a run, which may be the first, the last or both.
const (
	endsRun = 1 << iota
	endsFirst
	endsLast
)

// slab is what a vector kernel needs for a slab of a layer's outputs.
type slab struct {
	weights *quad
	steps   [edges]*step // the first for a tile on each edge; the rest follow it
}

// precision is how a kernel multiplies and adds.
type precision int

const (
	// Sums have 32 bits.
	wideSums precision = iota
	// Sums have 16 bits, and are widened after each run of steps.
	narrowSums
	// Sums have 32 bits, and weights 16.
	wideWeights
)

// vector returns the pack function of a kernel that works so many slabs at a time.
func vector(p precision, slabs int, convolve func(j *job, s *slab)) func([]layer) convolver {
	return func(layers []layer) convolver {
		packed := packSlabs(layers, p)
		return convolver{(*job).set, func(layer int, j *job) {
			for i := 0; i < layers[layer].outputs; i += slabs {
				convolve(j, &packed[layer][i])
				j.skip(slabs)
			}
		}}
	}
}

// skip moves on by so many slabs of outputs.
func (j *job) skip(slabs int) {
	j.out, j.gain, j.bias, j.scale = j.out[slabs*j.places:], j.gain[slabs:cap(j.gain)], j.bias[slabs:cap(j.bias)], j.scale[slabs:cap(j.scale)]
	if j.stream != nil {
		j.stream = j.stream[slabs*j.slots:]
	}
}

// packer keeps a network's weights together, and its steps, so that they fill few pages.
type packer struct {
	precision
	weights []quad
	steps   []step
	// These are for one slab.
	chunks  []chunk
	burdens []burden // of the chunks, for narrow sums
	order   []step
}

func packSlabs(layers []layer, precision precision) [][]slab {
	var size int
	for _, l := range layers {
		size += len(l.weights)
	}
	p := packer{precision: precision, steps: make([]step, 0, size/chunkBytes*int(edges))}
	if precision == wideWeights {
		size *= 2
	}
	p.weights = make([]quad, 0, size/(8*quadWords))
	packed := make([][]slab, len(layers))
	for i := range layers {
		packed[i] = make([]slab, even(layers[i].outputs))
		for outputs := range layers[i].outputs {
			packed[i][outputs] = p.slab(&layers[i], outputs)
		}
		packed[i][len(packed[i])-1] = packed[i][layers[i].outputs-1] // nothing reads a spare slab's outputs
	}
	return packed
}

func (p *packer) slab(l *layer, outputs int) (s slab) {
	p.chunks, p.burdens, p.order = p.chunks[:0], p.burdens[:0], p.order[:0]
	for inputs := range l.inputs * taps {
		p.add(l.chunk(inputs%taps, inputs/taps, outputs), uint8(inputs))
	}
	if p.precision == narrowSums {
		var heaviest [len(chunk{}) * maxSlabs * taps]int
		for i := range p.burdens {
			heaviest[i] = int(p.burdens[i].heaviest())
		}
		slices.SortStableFunc(p.order, func(a, b step) int { return heaviest[b.chunk()] - heaviest[a.chunk()] })
	}
	first := len(p.weights)
	for i := range p.chunks {
		if p.precision != wideWeights {
			p.weights = append(p.weights, p.chunks[i][:]...)
			continue
		}
		for _, q := range &p.chunks[i] {
			p.weights = append(p.weights, widened(q[:quadWords/2]), widened(q[quadWords/2:]))
		}
	}
	s.weights = &p.weights[first]
	for e, skipped := range beyond {
		if l.bordered {
			skipped = 0
		}
		s.steps[e] = p.stepsWithout(skipped)
	}
	return s
}

// spread moves the second 16 bits of a number to the upper half of a word.
func spread(two uint64) uint64 { return two&0xffff | two&0xffff_0000<<16 }

func (l *layer) chunk(tap, inputs, outputs int) (c chunk) {
	for q := range c {
		low, high := l.pair(tap, inputs, 2*q, outputs), l.pair(tap, inputs, 2*q+1, outputs)
		for group, to := range [4]int{0, 4, 2, 6} {
			a, b := binary.LittleEndian.Uint64(low[8*group:]), binary.LittleEndian.Uint64(high[8*group:])
			c[q][to], c[q][to+1] = spread(a)|spread(b)<<16, spread(a>>32)|spread(b>>32)<<16
		}
	}
	return c
}

// widened returns half a quad's weights in 16 bits each.
func widened(half []uint64) (wide quad) {
	for i := range wide {
		four := spread(half[i/2] >> (i % 2 * 32))
		four = four&0x00ff_0000_00ff | four&0xff00_0000_ff00<<8
		wide[i] = four | four&0x0080_0080_0080_0080*0x1fe
	}
	return wide
}

// add appends a step. A chunk that is too much for a run goes in a quad at a time, which
// always fits.
func (p *packer) add(c chunk, inputs uint8) {
	if p.precision == narrowSums {
		b := burdenOf(&c)
		if !b.bearable() {
			for q := range c {
				var part chunk
				part[q] = c[q]
				p.add(part, inputs)
			}
			return
		}
		p.burdens = append(p.burdens, b)
	}
	p.order = append(p.order, step{weights: uint16(len(p.chunks) * chunkBytes), inputs: inputs})
	p.chunks = append(p.chunks, c)
}

// stepsWithout lists the steps but for those at some taps.
func (p *packer) stepsWithout(skipped uint8) *step {
	first := len(p.steps)
	for _, s := range p.order {
		if skipped>>(s.inputs%taps)&1 == 0 {
			p.steps = append(p.steps, s)
		}
	}
	steps := p.steps[first:]
	if p.precision == narrowSums {
		groupRuns(steps, p.burdens)
	}
	steps[len(steps)-1].ends = endsRun | endsLast
	steps[slices.IndexFunc(steps, func(s step) bool { return s.ends != 0 })].ends |= endsFirst
	p.steps = append(p.steps, step{}) // kernels look a step ahead
	return &p.steps[first]
}
