package neural

import (
	"math"
)

// reference is the network written from its definition, in 64 bits and with no tiles.
type reference struct {
	*Network
	grid *Grid
	// beyond counts the sums that 16 bits could not hold.
	beyond int
}

// tensor is indexed by place and channel.
type tensor [][]int64

func clip(value int64) int64 { return min(max(value, math.MinInt16), math.MaxInt16) }

func times(value int64, multiplier int16) int64 {
	return int64(math.Floor(float64(value)*float64(multiplier)/(1<<15) + 0.5))
}

func channel(slabs []values, c int) int16 { return slabs[c/slabChannels][c%slabChannels] }

func (r *reference) tensor() (t tensor) {
	for range r.grid.Used() {
		t = append(t, make([]int64, r.slabs*slabChannels))
	}
	return t
}

func (r *reference) convolve(l *layer, in, stream tensor, shifts []float32) tensor {
	out, inputs, outputs := r.tensor(), l.inputs*slabChannels, l.outputs*slabChannels
	for cell := range r.grid.Columns * r.grid.Rows {
		x, y := cell%r.grid.Columns, cell/r.grid.Columns
		sums := make([]int64, outputs)
		for tap, to := range [taps][2]int{{-1, -1}, {0, -1}, {-1, 0}, {0, 0}, {1, 0}, {0, 1}, {1, 1}} {
			for i, input := range in[r.grid.Place(x+to[0], y+to[1])][:inputs] {
				weights := l.weights[(tap*inputs+i)/2*outputs*2+i%2:]
				for c := range sums {
					sums[c] += input * int64(int8(weights[2*c]))
				}
			}
		}
		for c, sum := range sums {
			if sum != clip(sum) {
				r.beyond++
			}
			bias, place := int64(channel(l.bias, c)), r.grid.Place(x, y)
			if shifts != nil {
				bias = clip(bias + clip(int64(shifts[c])))
			}
			value := clip(times(clip(sum), channel(l.gain, c)) + bias)
			if stream != nil {
				value = clip(value + stream[place][c])
				stream[place][c] = value
			}
			out[place][c] = min(max(times(value, channel(l.scale, c)), 0), Full)
		}
	}
	return out
}

func (r *reference) dense(l *dense, in tensor) []float32 {
	channels := len(l.bias)
	features, units := make([]float32, 2*channels), append([]float32{}, l.bias...)
	for c := range channels {
		var sum, highest int64
		for _, cell := range in {
			sum, highest = sum+cell[c], max(highest, cell[c])
		}
		features[c], features[channels+c] = float32(sum)*(1/float32(r.grid.Columns*r.grid.Rows)), float32(highest)
	}
	for i, weight := range l.weights {
		units[i%channels] += float32(weight * features[i/channels])
	}
	return units
}

func (r *reference) evaluate() (out Output) {
	var input tensor
	for _, cell := range r.grid.Used() {
		var wide []int64
		for _, value := range cell {
			wide = append(wide, int64(value))
		}
		input = append(input, wide)
	}
	stream := r.tensor()
	outer := r.convolve(&r.layers[0], input, stream, nil)
	for block, pool := range r.pools {
		var shifts []float32
		if pool != nil {
			shifts = r.dense(pool, outer)
		}
		outer = r.convolve(&r.layers[2*block+2], r.convolve(&r.layers[2*block+1], outer, nil, shifts), stream, nil)
	}
	out.ValueLogit = r.valueOut[len(r.valueOut)-1]
	for i, unit := range r.dense(&r.valueHidden, outer) {
		out.ValueLogit += float32(max(unit, 0) * r.valueOut[i])
	}
	for place, cell := range outer {
		var sum int64
		for c, value := range cell {
			sum += value * int64(channel(r.policy, c))
		}
		out.Logits[place] = float32(sum) * r.policyScale
	}
	return out
}
