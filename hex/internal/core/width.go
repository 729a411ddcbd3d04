package core

import (
	"encoding/binary"

	"bitply/bitboard"
	"bitply/hex/rules"
)

// Width is a bitboard's layout: cell (x, y) has the number y*Stride + x, in a set of SetWords words.
type Width struct{ MaxSide, Stride, SetWords int }

// Words is a set at any width, lowest first. It is longer than the widest, for rows that straddle.
type Words [8]uint64

// Capacity returns the length of an array that is indexed by a cell's number.
func (w *Width) Capacity() int { return 64 * w.SetWords }

// Number returns a cell's number. The cell must fit this width.
func (w *Width) Number(c rules.Cell) int {
	x, y := c.XY()
	return y*w.Stride + x
}

// Cell is the inverse of Number.
func (w *Width) Cell(number int) rules.Cell { return rules.CellAt(number%w.Stride, number/w.Stride) }

const rulesStride = rules.MaxSide + 1

// Pack returns the cells at this width, which they must fit.
func (w *Width) Pack(cells rules.Cells) Words {
	words := cells.Bits().Words()
	return w.restride(words[:], rulesStride, w.Stride)
}

// Unpack is the inverse of Pack.
func (w *Width) Unpack(words []uint64) rules.Cells {
	wide := w.restride(words, w.Stride, rulesStride)
	return rules.CellsOf(bitboard.Join384([6]uint64(wide[:])))
}

func (w *Width) restride(words []uint64, from, to int) (out Words) {
	var in Words
	copy(in[:], words)
	for y := range uint(w.MaxSide) {
		i, o := y*uint(from), y*uint(to)
		row := (in[i/64%8]>>(i%64) | in[(i/64+1)%8]<<(64-i%64)) & (1<<uint(w.MaxSide) - 1)
		out[o/64%8] |= row << (o % 64)
		out[(o/64+1)%8] |= row >> (64 - o%64)
	}
	return out
}

// NarrowSide is the side of the largest board that fits 128 bits.
const NarrowSide = bitboard.HexStride

// Narrow reports whether a board fits 128 bits.
func Narrow(size rules.Size) bool { return max(size.Width(), size.Height()) <= NarrowSide }

// ID returns a number for a cell that is the same at every width, so that hashes are.
// It is below 128 on a narrow board, and always below 512.
func ID(cell rules.Cell) int {
	x, y := cell.XY()
	if max(x, y) < NarrowSide {
		return y*NarrowSide + x
	}
	return 128 + y*rules.MaxSide + x
}

// IndexBytes returns the length in a state file of a cell's number, or of a count of cells.
func (w *Width) IndexBytes() int { return min(w.SetWords/2, 2) }

// ProofBytes returns the length of a proof there.
func (w *Width) ProofBytes() int { return 2*8*w.SetWords + 4 + w.IndexBytes() + 2 }

// AppendIndex appends a cell's number or a count.
func (w *Width) AppendIndex(data []byte, index int) []byte {
	if w.IndexBytes() == 1 {
		return append(data, byte(index))
	}
	return binary.LittleEndian.AppendUint16(data, uint16(index))
}

// AppendWords appends a set.
func AppendWords(data []byte, words []uint64) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return data
}

// Cursor reads a state file's fields in turn. Past the end it gives zeros, and sets Bad.
type Cursor struct {
	*Width
	Data []byte
	Bad  bool
}

// Take reads so many bytes.
func (c *Cursor) Take(n int) []byte {
	if n > len(c.Data) {
		c.Data, c.Bad = nil, true
		return make([]byte, n)
	}
	taken := c.Data[:n:n]
	c.Data = c.Data[n:]
	return taken
}

func (c *Cursor) Byte() byte     { return c.Take(1)[0] }
func (c *Cursor) Uint16() uint16 { return binary.LittleEndian.Uint16(c.Take(2)) }
func (c *Cursor) Uint32() uint32 { return binary.LittleEndian.Uint32(c.Take(4)) }
func (c *Cursor) Uint64() uint64 { return binary.LittleEndian.Uint64(c.Take(8)) }

// Index reads a cell's number or a count.
func (c *Cursor) Index() int {
	if c.IndexBytes() == 1 {
		return int(c.Byte())
	}
	return int(c.Uint16())
}

// Words reads a set.
func (c *Cursor) Words() (words Words) {
	for i := range c.SetWords {
		words[i] = c.Uint64()
	}
	return words
}
