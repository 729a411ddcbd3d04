package engine

import (
	"bytes"
	"errors"

	"github.com/cespare/xxhash/v2"

	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/solver"
)

// The layout is described in docs/formats.md. All that it holds is about
// positions, not about one game, so another game's memory can do no harm.
const (
	memoryMagic   = "BITPLYHX"
	memoryVersion = 2
	// MaxMemoryBytes is the most that Remember returns, and that Recall reads.
	MaxMemoryBytes = 2 << 20

	maxProofs = 4096 // of 39 bytes
)

// Remember returns what the last Think found that can still be of use after its
// move: proofs, the graph with its evaluations, and the expected line.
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

	proofs := e.solver.Proofs(now, maxProofs)
	data = order.AppendUint32(data, uint32(len(proofs)))
	for _, p := range proofs {
		data = append(order.AppendUint32(appendSets(data, p.Stones, p.Cells), p.Work), p.Move, p.Winner, p.Turn)
	}
	data = appendSets(order.AppendUint32(data, e.network.Checksum), e.root.Stones[hex.Black], e.root.Stones[hex.White], e.root.Dead)
	if len(e.expected) > 0 && e.root.Empty.Has(int(e.expected[0])) {
		next := e.root
		next.Play(int(e.expected[0]))
		data = e.appendGraph(data, &next)
	}
	return order.AppendUint64(data, xxhash.Sum64(data))
}

// Recall takes in what Remember returned, in this release or an earlier one, if it is
// whole and for this size of board. Otherwise it says why not, and nothing changes.
func (e *Engine) Recall(data []byte, size hex.Size) error {
	body := data[:max(len(data)-8, 0)]
	c := &cursor{body, true}
	magic, version := c.take(len(memoryMagic)), c.uint32()
	switch {
	case !bytes.Equal(magic, []byte(memoryMagic)):
		return errors.New("it holds no state of bitply's")
	case version < 1 || version > memoryVersion:
		return errors.New("it has another format version")
	case len(data) > MaxMemoryBytes || xxhash.Sum64(body) != order.Uint64(data[len(body):]):
		return errors.New("it fails its checksum")
	case int(c.byte()) != size.Width() || int(c.byte()) != size.Height():
		return errors.New("it is for another size of board")
	}

	from := c.stones(hex.NewPosition(size).WithTurn(hex.Player(c.byte() & 1)))
	var expected []hex.Cell
	for _, cell := range c.cells(from.Empty()) {
		expected = append(expected, hex.Cell(cell))
	}
	var proofs []solver.Proof
	for left := c.uint32(); left > 0 && c.sound; left-- {
		proofs = append(proofs, solver.Proof{Stones: c.set(), Cells: c.set(), Work: c.uint32(), Move: c.byte() & 127, Winner: c.byte() & 1, Turn: c.byte() & 1,
			Width: uint8(size.Width()), Height: uint8(size.Height())})
	}
	network, root, read := c.uint32(), board.New(from), e.readVersion1
	if version > 1 {
		root, read = board.Unfilled(c.stones(from)), e.readGraph
		root.Dead = c.set()
	}
	// The first reading only checks.
	rest := *c
	if read(c, size, false); !c.sound || len(c.data) > 0 {
		return errors.New("its contents disagree with its counts")
	}

	e.expected, e.expectedFrom, e.root = expected, from, root
	e.solver.Learn(size, proofs)
	if network == e.network.Checksum { // another network's values would not compare with this one's
		read(&rest, size, true)
	}
	return nil
}
