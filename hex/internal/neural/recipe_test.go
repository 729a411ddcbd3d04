package neural

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
)

func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(bytes.Clone(body), crc32.ChecksumIEEE(body))
}

// span is a range of numbers to draw from, with both its ends.
type span struct{ least, most int }

func (s span) draw(random *rand.Rand) int { return s.least + random.IntN(s.most-s.least+1) }

// recipe makes a network's file from random numbers.
type recipe struct {
	version, blocks, channels uint32
	weight, gain, bias, scale span
}

func (r recipe) file(random *rand.Rand) []byte {
	data, channels := []byte(magic), int(r.channels)
	put := func(values ...any) {
		for _, value := range values {
			data, _ = binary.Append(data, binary.LittleEndian, value)
		}
	}
	shorts := func(s span) {
		for range channels {
			put(int16(s.draw(random)))
		}
	}
	floats := func(count int) {
		for range count {
			put(float32(random.NormFloat64()))
		}
	}
	layer := func(inputs int) {
		for range taps * inputs * channels {
			data = append(data, byte(r.weight.draw(random)))
		}
		shorts(r.gain)
		shorts(r.bias)
		shorts(r.scale)
	}
	if put(r.version, r.blocks); r.version > 1 {
		put(r.channels, uint32(16))
	}
	layer(16)
	for block := range r.blocks {
		floats(int(block) % 2 * (2*channels + 1) * channels)
		layer(channels)
		layer(channels)
	}
	shorts(span{-32768, 32767})
	floats(1 + (2*channels+1)*channels + channels + 1)
	return sealed(data)
}

// noise returns a grid of random inputs, the border too.
func noise(random *rand.Rand, columns, rows int, inputs span) *Grid {
	g := &Grid{Columns: columns, Rows: rows}
	for place := range (columns + 2) * (rows + 2) {
		for plane := range 16 {
			g.Cells[place][plane] = uint8(inputs.draw(random))
		}
	}
	return g
}
