package engine

import (
	"encoding/binary"
	"errors"

	"github.com/cespare/xxhash/v2"

	"bitply/hex/internal/core"
	"bitply/hex/rules"
)

// MaxMemoryBytes is the most that Remember returns, and that Restore reads.
const MaxMemoryBytes = 2 << 20

// A state is all about positions, not about one game, so another game's can do no harm. In version 2,
// for boards up to 11x11, a set is 16 bytes with bit 11y + x in the tournament's orientation.
//
//	8 4        the magic, the version
//	3 32       width, height, the player who moved; Black's and White's stones before that move
//	1+n        the expected line
//	4          the number of proofs, each:
//	  16 16      the winner's stones; the cells that the loser must not hold
//	  4 3        its work; the winning move, the winner, the player to move
//	4          the network's checksum, without which the graph is ignored
//	32 16      the stones after fill-in; those of them that are dead; then the graph's nodes, each:
//	  8 1 1      the Zobrist key; flags; the winning move, or 255
//	  2 2        the network's value, in 32767ths; the pattern for bias correction
//	  1+10n      the edges: cell, proof, visits (4), and the value's mean and variance (2, 2)
//	  2 1+2n     any evaluation: the score; each move's cell and core.Entry.Behind
//	8          the checksum of all before it
//
// A proof is 0 for a loss, 1 for none and 2 for a win. The flags are the node's proof, plus 4 if it
// has an evaluation. Other bits are ignored.
//
// Version 3 is for wider boards. Cells and their counts take 2 bytes, with 65535 for no move. A set is
// 32 bytes with bit 16y + x up to 15x15, and otherwise 48 bytes with bit 20y + x.
//
// After the network's checksum, version 1 has a count (4) of evaluations, each:
//
//	32 16      the stones after fill-in; the moves worth trying
//	8 8 2 1    the Zobrist key; alpha-beta's entry, or 0; the score; 1 if connections were built
//	1+2n       the likeliest moves, and each one's reduction
const (
	stateMagic = "BITPLYHX"
	proofWords = 8192 // bounds the proofs to about 160 KB
)

var order = binary.LittleEndian

// versions returns the formats for a width. Narrow boards have 1 and 2. Wider ones have 3,
// with wider fields.
func versions(w *core.Width) (first, last uint32) {
	return uint32(2*w.IndexBytes() - 1), uint32(w.IndexBytes() + 1)
}

func appendSets(w *core.Width, data []byte, sets ...rules.Cells) []byte {
	for _, cells := range sets {
		words := w.Pack(cells)
		data = core.AppendWords(data, words[:w.SetWords])
	}
	return data
}

// Remember returns what the last Search found that can still be of use after its
// move: proofs, the graph with its evaluations, and the expected line.
func (e *Engine) Remember() []byte {
	e.prepared()
	w, from, move := e.core.Width(), e.expectedFrom, rules.NoCell
	_, version := versions(w)
	data := append(order.AppendUint32([]byte(stateMagic), version), byte(from.Size().Width()), byte(from.Size().Height()), byte(from.Turn()))
	data = w.AppendIndex(appendSets(w, data, from.Stones(rules.Black), from.Stones(rules.White)), len(e.expected))
	for _, cell := range e.expected {
		data, move = w.AppendIndex(data, w.Number(cell)), e.expected[0]
	}
	proofs := e.solver.Proofs(from.After(move), proofWords/w.SetWords)
	data = append(order.AppendUint32(data, uint32(len(proofs)/w.ProofBytes())), proofs...)
	data = appendSets(w, order.AppendUint32(data, e.network.Checksum), e.root.Stones(rules.Black), e.root.Stones(rules.White), e.root.Dead())
	if e.root.Empty().Has(move) {
		data = e.appendGraph(data, e.root.After(move))
	}
	return order.AppendUint64(data, xxhash.Sum64(data))
}

// Restore takes in what Remember returned, in this release or an earlier one, if it is
// whole and for this size of board. Otherwise it says why not, and learns nothing.
func (e *Engine) Restore(data []byte, size rules.Size) error {
	e.prepare(size)
	body := data[:max(len(data)-8, 0)]
	c := &cursor{core.Cursor{Width: e.core.Width(), Data: body}, size}
	magic, version := string(c.Take(len(stateMagic))), c.Uint32()
	switch first, last := versions(c.Width); {
	case magic != stateMagic:
		return errors.New("it holds no state of bitply's")
	case version < 1 || version > 3:
		return errors.New("it has another format version")
	case len(data) > MaxMemoryBytes || xxhash.Sum64(body) != order.Uint64(data[len(body):]):
		return errors.New("it fails its checksum")
	case int(c.Byte()) != size.Width() || int(c.Byte()) != size.Height() || version < first || version > last:
		return errors.New("it is for another size of board")
	}

	from := c.stones(rules.NewPosition(size).WithTurn(rules.Player(c.Byte() & 1)))
	expected := c.cells(from.Empty())
	proofs := c.Take(int(min(uint64(c.Uint32())*uint64(c.ProofBytes()), MaxMemoryBytes)))
	network, root, read := c.Uint32(), e.core.Filled(from), e.readVersion1
	if version > 1 {
		root, read = e.core.Unfilled(c.stones(from), c.set()), e.readGraph
	}
	// The first reading only checks.
	rest := *c
	if read(c, false); c.Bad || len(c.Data) > 0 {
		return errors.New("its contents disagree with its counts")
	}

	e.expected, e.expectedFrom, e.root = expected, from, root
	e.solver.Learn(size, proofs)
	if network == e.network.Checksum { // another network's values would not compare with this one's
		read(&rest, true)
	}
	return nil
}

// cursor reads the fields of one board's state.
type cursor struct {
	core.Cursor
	size rules.Size
}

func (c *cursor) require(sound bool) { c.Bad = c.Bad || !sound }

func (c *cursor) set() rules.Cells {
	words := c.Words()
	return c.Unpack(words[:]).And(c.size.Cells())
}

// cells reads a counted list of different cells, all of them in within.
func (c *cursor) cells(within rules.Cells) (cells []rules.Cell) {
	for left := c.Index(); left > 0 && !c.Bad; left-- {
		cell := c.Cell(c.Index())
		c.require(within.Has(cell))
		cells, within = append(cells, cell), within.Without(cell)
	}
	return cells
}

// stones reads Black's and White's, and adds them to p.
func (c *cursor) stones(p rules.Position) rules.Position {
	for player := range rules.Player(2) {
		for cell := range c.set().All() {
			p = p.With(player, cell)
		}
	}
	return p
}
