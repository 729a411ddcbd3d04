// Code generated from hex/internal/eval/eval.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

// Package eval is the one way from a position to the network's view of it. The
// searches, the solver and self-play all ask it, and share its cache.
package eval

import (
	"math"
	"math/rand/v2"

	_ "bitply/bitboard" // or Go would not inline the methods of its sets
	"bitply/hex/internal/cache"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/planes"
	"bitply/hex/internal/wide/side19/board"
	"bitply/hex/internal/wide/side19/cellset"
	"bitply/hex/internal/wide/side19/features"
)

// Network evaluates grids, for one thread.
type Network interface {
	Evaluate(*planes.Grid, *neural.Output)
}

// Running returns a maker of Networks that run these weights on this processor.
func Running(weights *neural.Network) func() Network {
	return func() Network { return neural.NewEvaluator(weights) }
}

// StepsPerNat is the unit of Entry.Behind. A step changes a prior by 6%, which is
// less than the network's own rounding does.
const StepsPerNat = 16

// Entry is the network's output for a position, as the cache keeps it.
type Entry struct {
	_ [0]uint64 // the cache copies whole words
	// ValueLogit is the logarithm of the odds that the mover wins.
	ValueLogit float32
	// Behind has, for each move, how far its policy logit is below the highest.
	Behind [cellset.Capacity]uint8
	// Symmetric says that it is the mean of the position's and its half turn's.
	Symmetric bool
}

// Logit returns a move's policy logit, which is 0 for the likeliest.
func (e *Entry) Logit(cell int) float32 { return -float32(e.Behind[cell&cellset.Mask]) / StepsPerNat }

// Rank fills ranked with the likeliest of some moves, in order, as far as they go.
func (e *Entry) Rank(ranked []cellset.Index, moves cellset.Set) (count int) {
	for cell := range moves.Cells() {
		at, behind := count, e.Behind[cell&cellset.Mask]
		for ; at > 0 && e.Behind[ranked[at-1]&cellset.Mask] > behind; at-- {
			if at < len(ranked) {
				ranked[at] = ranked[at-1]
			}
		}
		if at < len(ranked) {
			ranked[at], count = cellset.Index(cell), min(count+1, len(ranked))
		}
	}
	return count
}

// Draw returns one of some moves at random, by the policy at a temperature.
func (e *Entry) Draw(moves cellset.Set, temperature float64, random *rand.Rand) (move int) {
	highest := math.Inf(-1)
	for cell := range moves.Cells() {
		// Gumbel noise makes the highest a fair draw.
		if noisy := float64(e.Logit(cell)) - temperature*math.Log(random.ExpFloat64()); noisy > highest {
			move, highest = cell, noisy
		}
	}
	return move
}

// blank is an entry in which every move is as unlikely as can be written.
var blank = func() (e Entry) {
	for cell := range e.Behind {
		e.Behind[cell] = 255
	}
	return e
}()

// view is the network's output by cell, for the moves that are not vulnerable.
type view struct {
	ValueLogit float32
	Moves      cellset.Set
	Logits     [cellset.Capacity]float32
}

func (e *Entry) set(o *view) {
	*e = blank
	e.ValueLogit = o.ValueLogit
	highest := o.Logits[o.Moves.First()&cellset.Mask]
	for cell := range o.Moves.Cells() {
		if logit := o.Logits[cell&cellset.Mask]; logit > highest {
			highest = logit
		}
	}
	for cell := range o.Moves.Cells() {
		e.Behind[cell&cellset.Mask] = uint8(min(int32((highest-o.Logits[cell&cellset.Mask])*StepsPerNat+0.5), 255))
	}
}

// Cache holds one network's evaluations, for any number of threads.
type Cache struct {
	table      *cache.Table[Entry]
	newNetwork func() Network
}

// NewCache returns an empty cache in memory, which must be zeros.
func NewCache(memory []byte, newNetwork func() Network) *Cache {
	return &Cache{cache.New[Entry](memory), newNetwork}
}

// Get copies out a position's entry, if it has one.
func (c *Cache) Get(key uint64, e *Entry) bool { return c.table.Get(key, e) }

// Put keeps a position's entry.
func (c *Cache) Put(key uint64, e *Entry) { c.table.Put(key, e, 1) }

// Evaluator is one thread's way to the cache and the network.
type Evaluator struct {
	cache   *Cache
	network Network
	entry   Entry
	input   features.Input
	output  neural.Output
	view    view
}

// NewEvaluator returns one for another thread.
func (c *Cache) NewEvaluator() *Evaluator { return &Evaluator{cache: c, network: c.newNetwork()} }

func (e *Evaluator) run(b *board.Board) *view {
	vulnerable, v := b.Vulnerable(), &e.view
	e.input.Set(b, vulnerable)
	e.network.Evaluate(&e.input.Grid, &e.output)
	v.ValueLogit, v.Moves = e.output.ValueLogit, b.Empty.AndNot(vulnerable)
	for cell := range v.Moves.Cells() {
		v.Logits[cell&cellset.Mask] = e.output.Logits[e.input.Place(cell)]
	}
	return v
}

// Evaluate returns the entry of a board that is not over. It lasts until the next call.
func (e *Evaluator) Evaluate(b *board.Board) *Entry {
	if !e.cache.Get(b.Key(), &e.entry) {
		e.entry.set(e.run(b))
		e.cache.Put(b.Key(), &e.entry)
	}
	return &e.entry
}

// Symmetrize averages a board's entry with that of its half turn. The two positions
// are the same game, but the network's errors differ.
func (e *Evaluator) Symmetrize(b *board.Board) {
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
	e.cache.Put(b.Key(), entry)
}
