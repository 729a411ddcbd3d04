//go:build !purego

package neural

// The avx512 kernel can take two cells of a row together, by Winograd's F(2,3). With a row's
// inputs a b c d, and its weights u v w, the outputs at b and c are
//
//	(s + t)/2 + u(a - c)    where s = (u + v + w)(b + c)
//	(s - t)/2 - w(b - d)          t = (u - v + w)(c - b)
//
// The row above has no w and the row below no u, so a pair needs 10 products in place of 14.
// All is exact: activations have 7 bits, so their sums fit a byte, and so do their
// differences when lifted by 128.

const lift = 128

// Pairs lie only along the edges that are numbered below this.
const pairEdges = right

// pairTerm is one of a pair's products.
type pairTerm struct {
	// input is b + c, c - b, a - c or b - d. A pair's four lie together, in twice the room of its cells.
	input   int
	y       int // the row, from the pair's
	u, v, w int
}

var terms = [pairTerms]pairTerm{
	{0, -1, 1, 1, 0}, {0, 0, 1, 1, 1}, {0, 1, 0, 1, 1},
	{1, -1, 1, -1, 0}, {1, 0, 1, -1, 1}, {1, 1, 0, -1, 1},
	{2, -1, 1, 0, 0}, {2, 0, 1, 0, 0},
	{3, 0, 0, 0, -1}, {3, 1, 0, 0, -1},
}

// arrangePairs covers the board with pairs, and an odd last column with single cells.
func arrangePairs(j *job, columns, rows int) {
	if j.pairs == nil {
		j.pairs = new(job)
	}
	p := j.pairs
	p.reset(columns, rows)
	p.cover(top, p.add(1, 1, columns-1, 1, 2))
	p.cover(bottom, p.add(1, max(rows, 2), columns-1, rows, 2))
	p.add(1, 2, columns-1, rows-1, 2)
	p.finish(interior)
	for i := range p.tiles {
		for cell := range p.tiles[i].cells {
			p.tiles[i].cells[cell] *= 2
		}
	}
	p.in = zeroed(p.in, 2*maxSlabs*p.places)
	for i := range p.offsets {
		t := &terms[i%pairTerms]
		p.offsets[i] = int32((2*(i/pairTerms*p.places+t.y*(columns+2)-1) + t.input) * slabChannels)
	}
	j.reset(columns, rows)
	j.add(columns+1-columns%2, 1, columns, rows, 1)
	j.finish(right)
	j.slots += 2 * p.slots
}

func packPairs(layers []layer) convolver {
	singles, pairs := packSlabs(layers, wideSums), make([][]slab, len(layers))
	var p pairPacker
	for i := range layers {
		for two := 0; two < len(singles[i]); two += 2 {
			pairs[i] = append(pairs[i], p.slabs(&layers[i], singles[i][two:][:2])...)
		}
	}
	return convolver{arrangePairs, func(layer int, j *job) {
		p := j.pairs
		if j.columns > 1 {
			combineAVX512(&p.in[0], &j.in[0], layers[layer].inputs*(j.rows+2), j.columns/2, (j.columns+2)*slabChannels)
		}
		for two := 0; two < len(pairs[layer]); two += 2 {
			p.out, p.gain, p.bias, p.scale, p.stream = j.out, j.gain, j.bias, j.scale, nil
			if j.stream != nil {
				p.stream = j.stream[2*(j.slots-2*p.slots):]
			}
			convolvePairsAVX512(p, &pairs[layer][two])
			convolveAVX512(j, &singles[layer][two])
			j.skip(2)
		}
	}}
}
