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
	Symmetric  bool
}

// Logit returns a move's policy logit, which is 0 for the likeliest.
func (e *Entry) Logit(cell int) float32 { return -float32(e.Behind[cell&cellMask]) / core.StepsPerNat }

// Rank fills ranked with the likeliest of some moves, in order, as far as they go.
func (e *Entry) Rank(ranked []index, moves set) (count int) {
	words := moves.Words()
	return core.Rank(ranked, e.Behind[:], words[:])
}

// blank is an entry in which every move is as unlikely as can be written.
var blank = Entry{Behind: [capacity]uint8(slices.Repeat([]uint8{math.MaxUint8}, capacity))}

// view is the network's output by cell, for the moves that are not vulnerable.
type view struct {
	ValueLogit float32
	Moves      set
	Logits     [capacity]float32
}

func (e *Entry) set(o *view) {
	*e = blank
	e.ValueLogit = o.ValueLogit
	highest := o.Logits[o.Moves.First()&cellMask]
	for cell := range o.Moves.Cells() {
		if logit := o.Logits[cell&cellMask]; logit > highest {
			highest = logit
		}
	}
	for cell := range o.Moves.Cells() {
		e.Behind[cell&cellMask] = uint8(min(int32((highest-o.Logits[cell&cellMask])*core.StepsPerNat+0.5), 255))
	}
}

// Evaluator is one thread's way from a position to the network's view of it.
type Evaluator struct {
	cache   *core.Table[Entry]
	network core.Network
	entry   Entry
	input   Input
	output  neural.Output
	view    view
}

// NewEvaluators returns one for each network. They share a cache in memory, which must be zeros.
func NewEvaluators(memory []byte, networks ...core.Network) (all []*Evaluator) {
	cache := core.NewTable[Entry](memory)
	for _, network := range networks {
		all = append(all, &Evaluator{cache: cache, network: network})
	}
	return all
}

func (e *Evaluator) run(b *Board) *view {
	vulnerable, v := b.Vulnerable(), &e.view
	e.input.Set(b, vulnerable)
	e.network.Evaluate(&e.input.Grid, &e.output)
	v.ValueLogit, v.Moves = e.output.ValueLogit, b.Empty.AndNot(vulnerable)
	for cell := range v.Moves.Cells() {
		v.Logits[cell&cellMask] = e.output.Logits[e.input.Place(cell)]
	}
	return v
}

// Evaluate returns the entry of a board that is not over. It lasts until the next call.
func (e *Evaluator) Evaluate(b *Board) *Entry {
	if !e.cache.Get(b.Key(), &e.entry) {
		e.entry.set(e.run(b))
		e.cache.Put(b.Key(), &e.entry, 1)
	}
	return &e.entry
}

// Symmetrize averages a board's entry with that of its half turn.
func (e *Evaluator) Symmetrize(b *Board) {
	entry := e.Evaluate(b)
	if entry.Symmetric {
		return
	}
	turned := b.HalfTurn()
	o := e.run(&turned)
	mean := view{ValueLogit: (entry.ValueLogit + o.ValueLogit) / 2}
	for cell := range o.Moves.Cells() {
		own := b.Opposite(cell)
		mean.Moves, mean.Logits[own] = mean.Moves.With(own), (entry.Logit(own)+o.Logits[cell])/2
	}
	entry.set(&mean)
	entry.Symmetric = true
	e.cache.Put(b.Key(), entry, 1)
}
