package engine

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/cespare/xxhash/v2"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/solver"
	"bitply/hex/internal/tree"
	"bitply/search"
)

// The layout is described in docs/formats.md. All that it holds is about
// positions, not about one game, so another game's memory can do no harm.
const (
	memoryMagic   = "BITPLYHX"
	memoryVersion = 1
	// MaxMemoryBytes is the most that Remember returns, and that Recall reads.
	MaxMemoryBytes = 2 << 20

	maxProofs      = 4096 // of 39 bytes
	maxAppraisals  = 16384
	appraisalBytes = 68 + 2*tree.RankedMoves // at most
)

var order = binary.LittleEndian

func appendSets(data []byte, sets ...bitboard.Set128) []byte {
	for _, set := range sets {
		data = order.AppendUint64(order.AppendUint64(data, set.Lo), set.Hi)
	}
	return data
}

// Remember returns what the last Think found that can still be of use after its
// move: proofs, appraisals with their table entries, and the expected line.
func (e *Engine) Remember() []byte {
	from := e.expectedFrom
	now := from
	if len(e.expected) > 0 {
		now = from.After(e.expected[0])
	}
	data := order.AppendUint32([]byte(memoryMagic), memoryVersion)
	data = append(data, byte(from.Size().Width()), byte(from.Size().Height()), byte(from.Turn()))
	data = append(appendSets(data, from.Stones(hex.Black), from.Stones(hex.White)), byte(len(e.expected)))
	for _, cell := range e.expected {
		data = append(data, byte(cell))
	}

	proofs := e.knowledge.Solver.Proofs(now, maxProofs)
	data = order.AppendUint32(data, uint32(len(proofs)))
	for _, p := range proofs {
		data = append(order.AppendUint32(appendSets(data, p.Stones, p.Cells), p.Work), p.Move, p.Winner, p.Turn)
	}

	appraisals := e.knowledge.Cache.Including([2]bitboard.Set128{now.Stones(hex.Black), now.Stones(hex.White)}, maxAppraisals)
	data = order.AppendUint32(order.AppendUint32(data, e.knowledge.Network.Checksum), uint32(len(appraisals)))
	data = slices.Grow(data, len(appraisals)*appraisalBytes+8)
	for _, a := range appraisals {
		data = order.AppendUint64(order.AppendUint64(appendSets(data, a.Stones[0], a.Stones[1], a.Moves), a.Key), e.searcher.Export(a.Key))
		surveyed := byte(0)
		if a.Surveyed {
			surveyed = 1
		}
		data = append(order.AppendUint16(data, uint16(a.Score)), surveyed, a.Ranks)
		data = append(append(data, a.Ranked[:a.Ranks]...), a.Charges[:a.Ranks]...)
	}
	return order.AppendUint64(data, xxhash.Sum64(data))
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

// Recall takes in what Remember returned, if it is whole and for this size of
// board. Otherwise it says why not, and nothing changes.
func (e *Engine) Recall(data []byte, size hex.Size) error {
	body := data[:max(len(data)-8, 0)]
	c := &cursor{body, true}
	switch {
	case !bytes.Equal(c.take(len(memoryMagic)), []byte(memoryMagic)):
		return errors.New("it holds no state of bitply's")
	case c.uint32() != memoryVersion:
		return errors.New("it has another format version")
	case len(data) > MaxMemoryBytes || xxhash.Sum64(body) != order.Uint64(data[len(body):]):
		return errors.New("it fails its checksum")
	case int(c.byte()) != size.Width() || int(c.byte()) != size.Height():
		return errors.New("it is for another size of board")
	}

	from := hex.NewPosition(size).WithTurn(hex.Player(c.byte() & 1))
	for player := range hex.Player(2) {
		for cell := range c.set().And(size.Cells()).Cells() {
			from = from.With(player, hex.Cell(cell))
		}
	}
	var expected []hex.Cell
	for _, cell := range c.cells(from.Empty()) {
		expected = append(expected, hex.Cell(cell))
	}

	var proofs []solver.Proof
	for left := c.uint32(); left > 0 && c.sound; left-- {
		proofs = append(proofs, solver.Proof{Stones: c.set(), Cells: c.set(), Work: c.uint32(), Move: c.byte() & 127, Winner: c.byte() & 1, Turn: c.byte() & 1,
			Width: uint8(size.Width()), Height: uint8(size.Height())})
	}
	network, count := c.uint32(), c.uint32()
	appraisals := make([]tree.Appraisal, min(count, maxAppraisals))
	words := make([]uint64, len(appraisals))
	for i := range appraisals {
		words[i] = c.appraisal(&appraisals[i], size)
	}
	if !c.sound || len(c.data) > 0 {
		return errors.New("its contents disagree with its counts")
	}

	e.expected, e.expectedFrom = expected, from
	e.knowledge.Solver.Learn(size, proofs)
	if network != e.knowledge.Network.Checksum {
		return nil // another network's scores would not compare with this one's
	}
	for i := range appraisals {
		e.knowledge.Cache.Add(&appraisals[i])
		e.searcher.Import(appraisals[i].Key, words[i])
	}
	return nil
}

// appraisal reads one into a, and returns its entry for the search's table.
func (c *cursor) appraisal(a *tree.Appraisal, size hex.Size) (word uint64) {
	a.Stones, a.Moves, a.Key, word = [2]bitboard.Set128{c.set(), c.set()}, c.set(), c.uint64(), c.uint64()
	a.Score, a.Surveyed = int16(order.Uint16(c.take(2))), c.byte() != 0
	ranked := c.cells(a.Moves)
	a.Ranks = uint8(copy(a.Ranked[:], ranked))
	copy(a.Charges[:], c.take(len(ranked)))
	c.sound = c.sound && a.Moves.Within(size.Cells().AndNot(a.Stones[0].Or(a.Stones[1]))) && a.Moves.Empty() == search.Score(a.Score).Proved()
	return word
}
