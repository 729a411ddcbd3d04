package neural

import "bitply/hex/internal/planes"

var plain = Kernel{Name: "plain", pack: packPlain, heads: heads{poolPlain, projectPlain, multiplyPlain}}

const (
	// A word holds three outputs' weights, so that one multiplication serves them all.
	fieldBits = 21
	// fieldTerms products cannot overflow a field.
	fieldTerms = 1 << (fieldBits - 1) / (128 * planes.Full)
	// termRoom is a power of two that holds a cell's inputs.
	termRoom = 1024
)

// fields holds one input's weights for a slab of outputs.
type fields [(slabChannels + 2) / 3]int64

// set takes every second weight.
func (f *fields) set(weights []byte) {
	w := func(output int) int64 { return int64(int8(weights[2*output])) }
	for i := range len(f) - 1 {
		f[i] = w(3*i) + w(3*i+1)<<fieldBits + w(3*i+2)<<(2*fieldBits)
	}
	f[len(f)-1] = w(slabChannels - 1)
}

// packPlain orders each layer's weights by slab of outputs, and then as gather counts
// the inputs.
func packPlain(layers []layer) convolver {
	packed := make([][]fields, len(layers))
	for i := range layers {
		l := &layers[i]
		packed[i] = make([]fields, len(l.weights)/slabChannels)
		rest := packed[i]
		for outputs := range l.outputs {
			for chunk := range l.inputs * taps {
				for pair := range slabChannels / 2 {
					weights := l.pair(chunk%taps, chunk/taps, pair, outputs)
					rest[0].set(weights[:])
					rest[1].set(weights[1:])
					rest = rest[2:]
				}
			}
		}
	}
	return func(i int, j *job) { convolvePlain(&layers[i], packed[i], j) }
}

// term is an input that is not zero: its index, then 8 bits of its value.
type term uint32

// gather lists a cell's terms, without a branch that would often be mispredicted.
func gather(room *[termRoom]term, in []activations, cell int32, offsets []int32) []term {
	var count uint
	var input term
	for _, offset := range offsets {
		for rest := in[uint32(cell+offset)/slabChannels][:]; len(rest) >= 4; rest = rest[4:] {
			add := func(value uint8) {
				room[count%termRoom] = input + term(value)
				count += (uint(value) + planes.Full) >> 7
				input += 1 << 8
			}
			add(rest[0])
			add(rest[1])
			add(rest[2])
			add(rest[3])
		}
	}
	return room[:count]
}

// sumTerms takes up to fieldTerms of them.
func sumTerms(sums *[3 * len(fields{})]int32, weights []fields, terms []term) {
	var a, b, c, d, e, f int64
	for _, t := range terms {
		w, x := &weights[t>>8], int64(uint8(t))
		a, b, c, d, e, f = a+x*w[0], b+x*w[1], c+x*w[2], d+x*w[3], e+x*w[4], f+x*w[5]
	}
	// Half of a field's range makes it positive, so that it borrows nothing from the next.
	const half, mask = 1 << (fieldBits - 1), 1<<fieldBits - 1
	for i, word := range (fields{a, b, c, d, e, f}) {
		word += half | half<<fieldBits
		sums[3*i] += int32(word&mask) - half
		sums[3*i+1] += int32(word>>fieldBits&mask) - half
		sums[3*i+2] += int32(word >> (2 * fieldBits))
	}
}

func convolvePlain(l *layer, weights []fields, j *job) {
	var room [termRoom]term
	stream := j.stream
	for _, t := range j.tiles {
		for _, cell := range t.cells[:t.count] {
			terms := gather(&room, j.in, cell, j.offsets[:l.inputs*taps])
			for slab := range l.outputs {
				var sums [3 * len(fields{})]int32
				for first := 0; first < len(terms); first += fieldTerms {
					sumTerms(&sums, weights[slab*l.inputs*taps*slabChannels:], terms[first:min(first+fieldTerms, len(terms))])
				}
				kept := new(values)
				if j.stream != nil {
					kept, stream = &stream[0], stream[1:]
				}
				gain, bias, scale, out := &j.gain[slab], &j.bias[slab], &j.scale[slab], &j.out[slab*j.places+int(cell)/slabChannels]
				for c := range out {
					value := saturated(scaled(saturated(sums[c]), gain[c]) + int32(bias[c]))
					kept[c] = saturated(int32(value) + int32(kept[c]))
					out[c] = activation(kept[c], scale[c])
				}
			}
		}
	}
}

func poolPlain(out *summary, cells []activations) {
	for c := range slabChannels {
		var sum, highest uint32
		for i := range cells {
			sum, highest = sum+uint32(cells[i][c]), max(highest, uint32(cells[i][c]))
		}
		out.sums[c], out.highest[c] = uint16(sum), uint8(highest)
	}
}

func projectPlain(out []int32, weights *values, cells []activations) {
	for i := range cells {
		for c, weight := range weights {
			out[i] += int32(weight) * int32(cells[i][c])
		}
	}
}

func multiplyPlain(out, weights, in []float32) {
	for i, input := range in {
		for unit, weight := range weights[i*len(out):][:len(out)] {
			out[unit] += float32(weight * input) // the conversion forbids a fused multiply-add
		}
	}
}
