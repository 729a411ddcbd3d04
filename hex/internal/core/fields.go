package core

import (
	"encoding/binary"

	"bitply/hex/internal/board"
	"bitply/hex/internal/cellset"
	"bitply/hex/rules"
)

// The fields that state files are made of.

var order = binary.LittleEndian

// A cell's number, or a count of cells, takes one byte with 128-bit sets, and otherwise two.
const indexBytes = min(cellset.Words/2, 2)

// noMove stands where a node has no move.
const noMove = 1<<(8*indexBytes) - 1

func appendIndex(data []byte, index int) []byte {
	if indexBytes == 1 {
		return append(data, byte(index))
	}
	return order.AppendUint16(data, uint16(index))
}

func appendSets(data []byte, sets ...set) []byte {
	for _, set := range sets {
		for _, word := range cellset.Split(set) {
			data = order.AppendUint64(data, word)
		}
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

func (c *cursor) index() int {
	if indexBytes == 1 {
		return int(c.byte())
	}
	return int(c.uint16())
}

func (c *cursor) set() set {
	var words [cellset.Words]uint64
	for i := range words {
		words[i] = c.uint64()
	}
	return cellset.Join(words)
}

// checked returns a cell if it is in within. Otherwise the cursor is no longer sound.
func (c *cursor) checked(cell int, within set) int {
	if cell >= cellset.Capacity || !within.Has(cell) {
		c.sound = false
		return 0
	}
	return cell
}

// cells reads a counted list of different cells, all of them in within.
func (c *cursor) cells(within set) (cells []int) {
	for left := c.index(); left > 0 && c.sound; left-- {
		cell := c.checked(c.index(), within)
		cells, within = append(cells, cell), within.Without(cell)
	}
	return cells
}

// stones reads Black's and White's, and adds them to p.
func (c *cursor) stones(p rules.Position) rules.Position {
	for player := range rules.Player(2) {
		for cell := range c.set().And(board.Cells(p.Size())).Cells() {
			p = p.With(player, board.Cell(cell))
		}
	}
	return p
}
