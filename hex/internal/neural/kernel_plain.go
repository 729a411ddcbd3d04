package neural

import (
	"math"

	"bitply/hex/internal/planes"
)

var plain = Kernel{"plain Go", widenPlain, convolvePlain, poolPlain, projectPlain, multiplyPlain}

func (a *activations) set(cell, channel int, value uint8) {
	a[cell][slot(channel)], a[cell][slot(channel)+2] = value, value
}

func widenPlain(out *activations, in *planes.Grid, cells int) {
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

func convolvePlain(l *layer, bias *[channels]int16, in, out *activations, sum *stream, cells []int32) {
	for _, offset := range cells {
		var sums [channels]int16
		weights := l.weights
		for _, step := range l.steps {
			from := int(offset) + int(step)
			inputs := in[from/cellBytes][from%cellBytes:][:2*stepChannels]
			for i := 0; i < len(inputs); i, weights = i+4, weights[2*channels:] {
				if a, b := int16(inputs[i]), int16(inputs[i+1]); a|b != 0 {
					addPair(&sums, (*[2 * channels]int8)(weights), a, b)
				}
			}
		}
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

func addPair(sums *[channels]int16, weights *[2 * channels]int8, a, b int16) {
	for c := 0; c < channels-3; c += 4 {
		w := (*[8]int8)(weights[2*c:])
		sums[c] += a*int16(w[0]) + b*int16(w[1])
		sums[c+1] += a*int16(w[2]) + b*int16(w[3])
		sums[c+2] += a*int16(w[4]) + b*int16(w[5])
		sums[c+3] += a*int16(w[6]) + b*int16(w[7])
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

func projectPlain(out *[128]int32, weights *[channels]int16, in *activations, cells []int32) {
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
