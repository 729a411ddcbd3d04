//go:build (amd64 || arm64) && !purego

package neural

import (
	"math"
)

// A narrow sum takes one output's products with the first two inputs of each quad, or
// with the last two. It cannot wrap, whatever the inputs, while its positive weights
// total at most runWeight, and its negative ones likewise.
const runWeight = math.MaxInt16 / Full

// burden has those totals in 16 bits each: for each word of a quad, the positive and then
// the negative.
type burden [2 * quadWords]uint64

func burdenOf(c *chunk) (b burden) {
	const ones, even = 0x0101_0101_0101_0101, 0x00ff_00ff_00ff_00ff
	for word := range quadWords {
		var positives, negatives uint64
		for quad := range c {
			signs := c[quad][word] >> 7 & ones
			positive, negative := c[quad][word]&^(signs*0xff), signs*0xff&^c[quad][word]+signs
			positives += positive&even + positive>>8&even
			negatives += negative&even + negative>>8&even
		}
		b[2*word], b[2*word+1] = positives, negatives
	}
	return b
}

// take adds more to the burden, if a run can bear both.
func (b *burden) take(more *burden) bool {
	const each = 0x0001_0001_0001_0001
	var over uint64
	for i := range b {
		over |= b[i] + more[i] + (1<<15-1-runWeight)*each
	}
	if over&(1<<15*each) != 0 {
		return false
	}
	for i := range b {
		b[i] += more[i]
	}
	return true
}

// bearable reports whether a run can bear the burden alone.
func (b *burden) bearable() bool { return new(burden).take(b) }

// heaviest returns the largest of the totals.
func (b *burden) heaviest() (most uint16) {
	for _, word := range b {
		most = max(most, uint16(word), uint16(word>>16), uint16(word>>32), uint16(word>>48))
	}
	return most
}

// groupRuns puts steps in runs, each of which takes every later step that still fits.
// That makes few runs if the heaviest steps come first.
func groupRuns(steps []step, burdens []burden) {
	for len(steps) > 0 {
		var run burden
		var count int
		for i, s := range steps {
			if run.take(&burdens[s.chunk()]) {
				copy(steps[count+1:], steps[count:i])
				steps[count] = s
				count++
			}
		}
		steps[count-1].ends = endsRun
		steps = steps[count:]
	}
}
