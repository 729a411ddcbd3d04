package selfplay

import (
	"encoding/binary"
	"math"
	"slices"

	"bitply/hex/internal/planes"
)

// The layout is described in docs/formats.md.
const (
	samplesMagic   = "BITPLYSP"
	samplesVersion = 1
)

// Encode returns the file that the trainer reads, for samples from one square board.
func Encode(side int, samples []Sample) []byte {
	order := binary.LittleEndian
	data := order.AppendUint32(order.AppendUint32([]byte(samplesMagic), samplesVersion), uint32(side))
	data = slices.Grow(data, len(samples)*(gridBytes(side)+2*side*side+4))
	var grid planes.Grid
	for i := range samples {
		s := &samples[i]
		grid.Set(&s.Board, s.Board.Vulnerable())
		data = appendGrid(data, side, &grid)
		var policy [len(grid)]uint16
		for cell := range s.Board.Empty.Cells() {
			policy[planes.Place(s.Board.Turn, cell)] = uint16(s.Policy[cell]*math.MaxUint16 + 0.5)
		}
		for y := range side {
			for _, share := range policy[(y+1)*planes.Stride+1:][:side] {
				data = order.AppendUint16(data, share)
			}
		}
		data = order.AppendUint32(data, math.Float32bits(s.Value))
	}
	return data
}

func gridBytes(side int) int { return (side + 2) * (side + 2) * planes.Count }

func appendGrid(data []byte, side int, grid *planes.Grid) []byte {
	start := len(data)
	data = slices.Grow(data, gridBytes(side))[:start+gridBytes(side)]
	rest := data[start:]
	for y := range side + 2 {
		for x := range side + 2 {
			*(*[planes.Count]uint8)(rest), rest = grid[y*planes.Stride+x], rest[planes.Count:]
		}
	}
	return data
}
