package neural

var plain = Kernel{Name: "plain", pack: packPlain, heads: heads{poolPlain, projectPlain, multiplyPlain}}

const (
	// A word holds three outputs' weights, so that one multiplication serves them all.
	fieldBits = 21
	// fieldTerms products cannot overflow a field.
	fieldTerms = 1 << (fieldBits - 1) / (128 * Full)
	maxWords   = (maxChannels + 2) / 3
	// termRoom is a power of two that holds a cell's inputs.
	termRoom = 1024
)

// plainLayer has a row of words for each input, in the order of a layout's offsets.
type plainLayer struct {
	*layer
	words int // in a row
	rows  []int64
}

func packPlain(layers []layer) convolver {
	packed := make([]plainLayer, len(layers))
	for i := range layers {
		packed[i].set(&layers[i])
	}
	return convolver{(*job).set, func(layer int, j *job) { packed[layer].convolve(j) }}
}

func (p *plainLayer) set(l *layer) {
	p.layer, p.words = l, (l.outputs*slabChannels+2)/3
	p.rows = make([]int64, 0, l.inputs*taps*slabChannels*p.words)
	var both [2 * 3 * (maxWords + 1)]byte
	for chunk := range l.inputs * taps {
		for pair := range slabChannels / 2 {
			for slab := range l.outputs {
				copy(both[2*slabChannels*slab:], l.pair(chunk%taps, chunk/taps, pair, slab)[:])
			}
			for input := range 2 {
				for word := range p.words {
					w := both[6*word+input:][:5]
					p.rows = append(p.rows, int64(int8(w[0]))+int64(int8(w[2]))<<fieldBits+int64(int8(w[4]))<<(2*fieldBits))
				}
			}
		}
	}
}

// term is an input that is not zero: its row's index, then 8 bits of its value.
type term uint32

// gather lists a cell's terms, made up to a multiple of four, without a branch that would
// often be mispredicted.
func gather(room *[termRoom]term, in []activations, cell int32, offsets []int32) []term {
	var count uint
	var row term
	for _, offset := range offsets {
		values := &in[uint32(cell+offset)/slabChannels]
		add := func(i term) {
			room[count%termRoom] = row + i<<8 + term(values[i])
			count += (uint(values[i]) + Full) >> 7
		}
		for i := term(0); i < slabChannels-3; i += 4 {
			add(i)
			add(i + 1)
			add(i + 2)
			add(i + 3)
		}
		row += slabChannels << 8
	}
	clear(room[count:][:3])
	return room[:(count+3)&^3]
}

// addRows is apart so that its numbers stay in registers.
//
//go:noinline
func addRows(sums, a, b, c, d []int64, w, x, y, z int64) {
	a, b, c, d = a[:len(sums)], b[:len(sums)], c[:len(sums)], d[:len(sums)]
	for i := range sums {
		sums[i] += w*a[i] + x*b[i] + y*c[i] + z*d[i]
	}
}

// sum takes up to fieldTerms terms.
func (p *plainLayer) sum(sums *[3 * maxWords]int32, terms []term) {
	var room [maxWords]int64
	words := room[:p.words]
	row := func(t term) []int64 { return p.rows[int(t>>8)*len(words):] }
	for t := terms; len(t) >= 4; t = t[4:] {
		addRows(words, row(t[0]), row(t[1]), row(t[2]), row(t[3]), int64(t[0]&0xff), int64(t[1]&0xff), int64(t[2]&0xff), int64(t[3]&0xff))
	}
	// Half of a field's range makes it positive, so that it borrows nothing from the next.
	const half, mask = 1 << (fieldBits - 1), 1<<fieldBits - 1
	for i, word := range words {
		word += half | half<<fieldBits
		three := sums[3*i:][:3]
		three[0] += int32(word&mask) - half
		three[1] += int32(word>>fieldBits&mask) - half
		three[2] += int32(word >> (2 * fieldBits))
	}
}

func (p *plainLayer) convolve(j *job) {
	var room [termRoom]term
	stream := j.stream
	for _, t := range j.tiles {
		for _, cell := range t.cells[:t.count] {
			var sums [3 * maxWords]int32
			terms := gather(&room, j.in, cell, j.offsets[:p.inputs*taps])
			for first := 0; first < len(terms); first += fieldTerms {
				p.sum(&sums, terms[first:min(first+fieldTerms, len(terms))])
			}
			for slab := range p.outputs {
				kept := new(values)
				if j.stream != nil {
					kept, stream = &stream[0], stream[1:]
				}
				out := &j.out[slab*j.places+int(cell)/slabChannels]
				finish(out, kept, (*[slabChannels]int32)(sums[slab*slabChannels:]), &j.gain[slab], &j.bias[slab], &j.scale[slab])
			}
		}
	}
}

func finish(out *activations, stream *values, sums *[slabChannels]int32, gain, bias, scale *values) {
	for c := range out {
		value := saturated(scaled(saturated(sums[c]), gain[c]) + int32(bias[c]))
		value = saturated(int32(value) + int32(stream[c]))
		stream[c], out[c] = value, uint8(min(max(scaled(value, scale[c]), 0), Full))
	}
}

func scaled(value, multiplier int16) int32 { return (int32(value)*int32(multiplier) + 1<<14) >> 15 }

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
