package core

import (
	"bytes"
	"errors"

	"github.com/cespare/xxhash/v2"

	"bitply/hex/internal/board"
	"bitply/hex/internal/cellset"
	"bitply/hex/internal/setup"
	"bitply/hex/internal/solver"
	"bitply/hex/rules"
)

// The layout is described in docs/formats.md. All that it holds is about
// positions, not about one game, so another game's memory can do no harm.
const (
	memoryMagic = "BITPLYHX"
	// Narrow boards have versions 1 and 2. Wider ones have 3, with wider fields.
	firstVersion, memoryVersion = 2*indexBytes - 1, indexBytes + 1

	maxProofs = 8192 / cellset.Words // about 160 KB
)

func (e *Core) Remember() []byte {
	from := e.expectedFrom
	now := from
	if len(e.expected) > 0 {
		now = from.After(e.expected[0])
	}
	data := order.AppendUint32([]byte(memoryMagic), memoryVersion)
	data = append(data, byte(from.Size().Width()), byte(from.Size().Height()), byte(from.Turn()))
	data = appendIndex(appendSets(data, board.Pack(from.Stones(rules.Black)), board.Pack(from.Stones(rules.White))), len(e.expected))
	for _, cell := range e.expected {
		data = appendIndex(data, board.Number(cell))
	}

	proofs := e.solver.Proofs(now, maxProofs)
	data = order.AppendUint32(data, uint32(len(proofs)))
	for _, p := range proofs {
		data = append(appendIndex(order.AppendUint32(appendSets(data, p.Stones, p.Cells), p.Work), int(p.Move)), p.Winner, p.Turn)
	}
	data = appendSets(order.AppendUint32(data, e.Network.Checksum), e.root.Stones[rules.Black], e.root.Stones[rules.White], e.root.Dead)
	if len(e.expected) > 0 && e.root.Empty.Has(board.Number(e.expected[0])) {
		next := e.root
		next.Play(board.Number(e.expected[0]))
		data = e.appendGraph(data, &next)
	}
	return order.AppendUint64(data, xxhash.Sum64(data))
}

func (e *Core) Restore(data []byte, size rules.Size) error {
	body := data[:max(len(data)-8, 0)]
	c := &cursor{body, true}
	magic, version := c.take(len(memoryMagic)), c.uint32()
	switch {
	case !bytes.Equal(magic, []byte(memoryMagic)):
		return errors.New("it holds no state of bitply's")
	case version < 1 || version > 3:
		return errors.New("it has another format version")
	case len(data) > setup.MaxStateBytes || xxhash.Sum64(body) != order.Uint64(data[len(body):]):
		return errors.New("it fails its checksum")
	case int(c.byte()) != size.Width() || int(c.byte()) != size.Height() || version < firstVersion || version > memoryVersion:
		return errors.New("it is for another size of board")
	}

	from := c.stones(rules.NewPosition(size).WithTurn(rules.Player(c.byte() & 1)))
	var expected []rules.Cell
	for _, cell := range c.cells(board.Pack(from.Empty())) {
		expected = append(expected, board.Cell(cell))
	}
	var proofs []solver.Proof
	for left := c.uint32(); left > 0 && c.sound; left-- {
		proofs = append(proofs, solver.Proof{Stones: c.set(), Cells: c.set(), Work: c.uint32(), Move: cellset.Index(c.index() % cellset.Capacity), Winner: c.byte() & 1, Turn: c.byte() & 1,
			Width: uint8(size.Width()), Height: uint8(size.Height())})
	}
	network, root, read := c.uint32(), board.New(from), e.readVersion1
	if version > 1 {
		root, read = board.Unfilled(c.stones(from)), e.readGraph
		root.Dead = c.set().And(board.Cells(size))
	}
	// The first reading only checks.
	rest := *c
	if read(c, size, false); !c.sound || len(c.data) > 0 {
		return errors.New("its contents disagree with its counts")
	}

	e.expected, e.expectedFrom, e.root = expected, from, root
	e.solver.Learn(size, proofs)
	if network == e.Network.Checksum { // another network's values would not compare with this one's
		read(&rest, size, true)
	}
	return nil
}
