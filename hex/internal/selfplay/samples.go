package selfplay

import (
	"encoding/binary"
	"math"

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
	var grid planes.Grid
	for i := range samples {
		s := &samples[i]
		grid.Set(&s.Board, s.Board.Vulnerable())
		for y := range side + 2 {
			for x := range side + 2 {
				data = append(data, grid[y*planes.Stride+x][:]...)
			}
		}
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
