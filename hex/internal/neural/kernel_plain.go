package neural

import (
	"math"

	"bitply/hex/internal/planes"
)

var plain = Kernel{"plain Go", widenPlain, convolvePlain, poolPlain, projectPlain, multiplyPlain}

func (a *activations) set(cell, channel int, value uint8) {
	a[cell][slot(channel)], a[cell][slot(channel)+2] = value, value
}

func widenPlain(out *activations, in *padded, cells int) {
	for cell := range in[:cells] {
		for plane, value := range &in[cell] {
			out.set(cell, plane, value)
		}
	}
}

func scaled(value, multiplier int16) int16 {
	return int16((int32(value)*int32(multiplier) + 1<<14) >> 15)
}

func saturatedSum(a, b int16) int16 {
	return int16(min(max(int32(a)+int32(b), math.MinInt16), math.MaxInt16))
}

// pairedWeights holds one input's weights, two outputs to a word, so that one
// multiplication serves both. Neither half can carry into the other.
type pairedWeights [channels / 2]uint64

func pairWeights(weights []int8) []pairedWeights {
	paired := make([]pairedWeights, len(weights)/channels)
	for i, weight := range weights {
		input, output := i/(2*channels)*2+i%2, i/2%channels
		paired[input][output/2] |= uint64(uint16(weight)) << (output % 2 * 32)
	}
	return paired
}

// term is an input that is not zero.
type term struct{ input, value uint8 }

// gather lists a cell's terms, without a branch that would often be mispredicted.
func gather(terms *[256]term, l *layer, in *activations, offset int) []term {
	var count, input uint8
	for _, step := range l.steps {
		from := uint(offset + int(step))
		values := (*[2 * stepChannels]uint8)(in[from/cellBytes][from%cellBytes:])
		for i := 0; i < len(values)-1; i += 4 {
			terms[count] = term{input, values[i]}
			count += (values[i] + planes.Full) >> 7
			terms[count] = term{input + 1, values[i+1]}
			count += (values[i+1] + planes.Full) >> 7
			input += 2
		}
	}
	return terms[:count]
}

// sumHalf sums the terms for half of the outputs, which is what fits in registers.
func sumHalf(sums *[channels]int16, half int, weights []pairedWeights, terms []term) {
	var a, b, c, d, e, f, g, h uint64
	for _, t := range terms {
		w, x := (*[8]uint64)(weights[t.input][half&1*8:]), uint64(t.value)
		a, b, c, d, e, f, g, h = a+x*w[0], b+x*w[1], c+x*w[2], d+x*w[3], e+x*w[4], f+x*w[5], g+x*w[6], h+x*w[7]
	}
	for i, both := range [8]uint64{a, b, c, d, e, f, g, h} {
		sums[half&1*16+2*i], sums[half&1*16+2*i+1] = int16(both), int16(both>>32)
	}
}

func convolvePlain(l *layer, bias *[channels]int16, in, out *activations, sum *stream, cells []int32) {
	weights := l.paired()
	var room [256]term
	for _, offset := range cells {
		var sums [channels]int16
		terms := gather(&room, l, in, int(offset))
		sumHalf(&sums, 0, weights, terms)
		sumHalf(&sums, 1, weights, terms)
		cell := int(offset) / cellBytes
		for c, s := range &sums {
			value := saturatedSum(scaled(s, l.gain[c]), bias[c])
			if sum != nil {
				value = saturatedSum(value, sum[cell][c])
				sum[cell][c] = value
			}
			out.set(cell, c, uint8(min(max(scaled(value, l.scale[c]), 0), planes.Full)))
		}
	}
}

func poolPlain(out *summary, in *activations, cells []int32) {
	*out = summary{}
	for _, offset := range cells {
		for c := range channels {
			value := int16(in[offset/cellBytes][slot(c)])
			out[0][c], out[1][c] = out[0][c]+value, max(out[1][c], value)
		}
	}
}

func projectPlain(out *[planes.MostPlaces]int32, weights *[channels]int16, in *activations, cells []int32) {
	for i, offset := range cells {
		out[i] = 0
		for c, weight := range weights {
			out[i] += int32(weight) * int32(in[offset/cellBytes][slot(c)])
		}
	}
}

func multiplyPlain(out *[hidden]float32, weights *[pooled][hidden]float32, in *[pooled]float32) {
	for i, input := range in {
		for unit, weight := range &weights[i] {
			out[unit] += float32(weight * input) // the conversion forbids a fused multiply-add
		}
	}
}
