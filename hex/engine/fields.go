package engine

import (
	"encoding/binary"

	"bitply/bitboard"
	"bitply/hex"
)

// The fields that state files are made of.

var order = binary.LittleEndian

func appendSets(data []byte, sets ...bitboard.Set128) []byte {
	for _, set := range sets {
		data = order.AppendUint64(order.AppendUint64(data, set.Lo), set.Hi)
	}
	return data
}

// cursor reads fields in turn. Past the end it gives zeros, and is no longer sound.
type cursor struct {
	data  []byte
	sound bool
}

func (c *cursor) take(n int) []byte {
	if n > len(c.data) {
		c.data, c.sound = nil, false
		return make([]byte, n)
	}
	taken := c.data[:n:n]
	c.data = c.data[n:]
	return taken
}

func (c *cursor) byte() byte     { return c.take(1)[0] }
func (c *cursor) uint16() uint16 { return order.Uint16(c.take(2)) }
func (c *cursor) uint32() uint32 { return order.Uint32(c.take(4)) }
func (c *cursor) uint64() uint64 { return order.Uint64(c.take(8)) }

func (c *cursor) set() bitboard.Set128 { return bitboard.Set128{Lo: c.uint64(), Hi: c.uint64()} }

// cells reads a counted list of different cells, all of them in within.
func (c *cursor) cells(within bitboard.Set128) []byte {
	cells := c.take(int(c.byte()))
	for _, cell := range cells {
		c.sound = c.sound && cell < 128 && within.Has(int(cell))
		within = within.Without(int(cell))
	}
	return cells
}

// stones reads Black's and White's, and adds them to p.
func (c *cursor) stones(p hex.Position) hex.Position {
	for player := range hex.Player(2) {
		for cell := range c.set().And(p.Size().Cells()).Cells() {
			p = p.With(player, hex.Cell(cell))
		}
	}
	return p
}
