package side11

import (
	"math"
	"slices"

	"bitply/hex/internal/core"
	"bitply/hex/internal/neural"
)

// Entry is [core.Entry] as the cache keeps it.
type Entry struct {
	_          [0]uint64 // the cache copies whole words
	ValueLogit float32
	Behind     [capacity]uint8
}

// Rank fills ranked with the likeliest of some moves, in order, as far as they go.
func (e *Entry) Rank(ranked []index, moves set) (count int) {
	words := moves.Words()
	return core.Rank(ranked, e.Behind[:], words[:])
}

// blank is an entry in which every move is as unlikely as can be written.
var blank = Entry{Behind: [capacity]uint8(slices.Repeat([]uint8{math.MaxUint8}, capacity))}

// Evaluator is one thread's way from a position to the network's view of it.
type Evaluator struct {
	cache   *core.Table[Entry]
	network core.Network
	entry   Entry
	input   Input
	output  neural.Output
}

// NewEvaluators returns one for each network. They share a cache in memory, which must be zeros.
func NewEvaluators(memory []byte, networks ...core.Network) (all []*Evaluator) {
	cache := core.NewTable[Entry](memory)
	for _, network := range networks {
		all = append(all, &Evaluator{cache: cache, network: network})
	}
	return all
}

// run fills the entry from the network. Vulnerable moves stay blank.
func (e *Evaluator) run(b *Board) {
	vulnerable := b.Vulnerable()
	e.input.Set(b, vulnerable)
	e.network.Evaluate(&e.input.Grid, &e.output)
	e.entry = blank
	e.entry.ValueLogit = e.output.ValueLogit
	moves, highest := b.Empty.AndNot(vulnerable), float32(math.Inf(-1))
	for cell := range moves.Cells() {
		if logit := e.output.Logits[e.input.Place(cell)]; logit > highest {
			highest = logit
		}
	}
	for cell := range moves.Cells() {
		behind := highest - e.output.Logits[e.input.Place(cell)]
		e.entry.Behind[cell&cellMask] = uint8(min(int32(behind*core.StepsPerNat+0.5), 255))
	}
}

// Evaluate returns the entry of a board that is not over. It lasts until the next call.
func (e *Evaluator) Evaluate(b *Board) *Entry {
	if !e.cache.Get(b.Key(), &e.entry) {
		e.run(b)
		e.cache.Put(b.Key(), &e.entry, 1)
	}
	return &e.entry
}
