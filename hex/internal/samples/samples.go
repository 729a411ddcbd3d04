// Package samples is the training data that self-play writes. The file's layout is
// described in docs/formats.md.
package samples

import (
	"encoding/binary"
	"math"

	"bitply/hex/internal/planes"
)

const (
	magic   = "BITPLYSP"
	version = 2
)

// Shape is a board as the mover sees it. On an oblong one the two players' differ.
type Shape struct{ Columns, Rows int }

// PlaneBytes returns the length of a grid's planes.
func (s Shape) PlaneBytes() int { return (s.Columns + 2) * (s.Rows + 2) * planes.Count }

// Sample is a position with what the network should say of it.
type Sample struct {
	Shape
	Planes []byte    // as AppendPlanes writes them
	Policy []float32 // by rows: each move's chance of being best
	Value  float32   // from -1 to 1, for the mover
	// Reply is 1 plus the index of the opponent's next move, or 0 if there is none.
	Reply int
	// Owners has 1 on the cells of the mover's winning connection, or -1 on the
	// opponent's. It is all 0 if the game was not played out.
	Owners []int8
}

// AppendPlanes appends each cell's planes, by rows, the border included.
func AppendPlanes(data []byte, g *planes.Grid) []byte {
	for i := range g.Used() {
		data = append(data, g.Cells[i][:]...)
	}
	return data
}

// Encode returns the file that the trainer reads, for samples of one shape.
func Encode(all []Sample) []byte {
	order, shape := binary.LittleEndian, all[0].Shape
	data := append(make([]byte, 0, 16+len(all)*(shape.PlaneBytes()+3*len(all[0].Policy)+6)), magic...)
	data = order.AppendUint16(order.AppendUint16(order.AppendUint32(data, version), uint16(shape.Columns)), uint16(shape.Rows))
	for _, s := range all {
		data = append(data, s.Planes...)
		for _, share := range s.Policy {
			data = order.AppendUint16(data, uint16(share*math.MaxUint16+0.5))
		}
		data = order.AppendUint16(order.AppendUint32(data, math.Float32bits(s.Value)), uint16(s.Reply))
		data, _ = binary.Append(data, order, s.Owners)
	}
	return data
}
