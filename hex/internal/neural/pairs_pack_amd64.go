//go:build !purego

package neural

import "unsafe"

// pairPacker packs two slabs of outputs for pairs of cells. Both follow the same steps.
type pairPacker struct {
	// Each slab's weights start with a chunk for each edge, whose first two quads are the
	// numbers that s and t start from. Those take the lift off again.
	chunks [2][]chunk
	order  []step
}

// byOutput is a quad's bytes as sums.
type byOutput [slabChannels]int32

// wideChunk has a term's weights in 16 bits, raised by wideZero: the even bytes of each word, then the odd.
type wideChunk [len(chunk{})][quadWords][2]uint64

const (
	lanes     = 0x0001_0001_0001_0001
	evenBytes = 0xff * lanes
	signBits  = 0x8080_8080_8080_8080
	// A weight fits 8 bits if its upper byte is this one's.
	wideZero = 0x280
)

// slabs takes the two as they are packed for single cells.
func (p *pairPacker) slabs(l *layer, singles []slab) []slab {
	p.order = p.order[:0]
	for i := range p.chunks {
		const spare = 4 // for weights that pass 8 bits
		p.chunks[i] = make([]chunk, pairEdges, int(pairEdges)+l.inputs*pairTerms+spare)
	}
	for i, t := range terms {
		var wide [2]wideChunk
		var totals [2]byOutput
		for inputs := range l.inputs {
			for slab := range wide {
				direct := unsafe.Slice((*chunk)(unsafe.Pointer(singles[slab].weights)), l.inputs*taps)
				t.combine(&wide[slab], &totals[slab], direct[inputs*taps:])
			}
			p.add(&wide, uint8(inputs*pairTerms+i))
		}
		for e := range pairEdges {
			for slab := 0; slab < len(totals) && !t.beyond(l, e); slab++ {
				t.unlift((*[2]byOutput)(unsafe.Pointer(&p.chunks[slab][e])), &totals[slab])
			}
		}
	}
	packed := []slab{{weights: &p.chunks[0][0][0]}, {weights: &p.chunks[1][0][0]}}
	for e := range pairEdges {
		packed[0].steps[e] = p.stepsFor(l, e)
	}
	return packed
}

// combine sets out to the term's weights, from a chunk for each tap, and adds them to their outputs' totals.
func (t pairTerm) combine(out *wideChunk, totals *byOutput, byTap []chunk) {
	row, u, v, w := (*[3]chunk)(byTap[2+2*t.y:]), uint64(t.u), uint64(t.v), uint64(t.w)
	zero := (wideZero - 128*(u+v+w)) * lanes
	for word := range quadWords {
		var sum uint64
		for q := range out {
			a, b, c := row[0][q][word]^signBits, row[1][q][word]^signBits, row[2][q][word]^signBits
			even := zero + u*(a&evenBytes) + v*(b&evenBytes) + w*(c&evenBytes)
			odd := zero + u*(a>>8&evenBytes) + v*(b>>8&evenBytes) + w*(c>>8&evenBytes)
			out[q][word], sum = [2]uint64{even, odd}, sum+even+odd
		}
		sum += sum >> 16
		totals[2*word] += int32(uint16(sum)) - slabChannels*wideZero
		totals[2*word+1] += int32(uint16(sum>>32)) - slabChannels*wideZero
	}
}

// beyond reports whether the term's inputs are all zero along an edge.
func (t pairTerm) beyond(l *layer, e edge) bool {
	return !l.bordered && (e == top && t.y < 0 || e == bottom && t.y > 0)
}

// unlift takes what the lift adds to a term off the starts of s and t.
func (t pairTerm) unlift(starts *[2]byOutput, totals *byOutput) {
	share := [4][2]int32{{0, 0}, {0, 1}, {1, 1}, {1, -1}}[t.input]
	for i, total := range totals {
		starts[0][i] -= share[0] * lift * total
		starts[1][i] -= share[1] * lift * total
	}
}

// add appends a step. The few weights that pass 8 bits leave their rest to another.
func (p *pairPacker) add(wide *[2]wideChunk, inputs uint8) {
	for more := true; more; {
		more = false
		p.order = append(p.order, step{weights: uint16(len(p.chunks[0]) * chunkBytes), inputs: inputs})
		for slab := range wide {
			var c chunk
			for q := range c {
				for word := range c[q] {
					both := &wide[slab][q][word]
					even, odd := both[0], both[1]
					if ((even^wideZero*lanes)|(odd^wideZero*lanes))&^evenBytes != 0 {
						even, odd, more = clamped(even), clamped(odd), true
					}
					both[0], both[1] = both[0]-even+wideZero*lanes, both[1]-odd+wideZero*lanes
					c[q][word] = (even&evenBytes | odd&evenBytes<<8) ^ signBits
				}
			}
			p.chunks[slab] = append(p.chunks[slab], c)
		}
	}
}

// clamped returns the nearest four weights that fit 8 bits.
func clamped(four uint64) (near uint64) {
	for shift := 0; shift < 64; shift += 16 {
		near |= min(max(four>>shift&0xffff, wideZero-128), wideZero+127) << shift
	}
	return near
}

func (p *pairPacker) stepsFor(l *layer, e edge) *step {
	list := make([]step, 0, len(p.order)+1)
	for _, s := range p.order {
		if t := &terms[s.inputs%pairTerms]; !t.beyond(l, e) {
			if last := len(list) - 1; last >= 0 && terms[list[last].inputs%pairTerms].input != t.input {
				list[last].ends = endsRun
			}
			list = append(list, s)
		}
	}
	list[len(list)-1].ends = endsRun | endsLast
	return &append(list, step{})[0] // kernels look a step ahead
}
