// Package tablebase solves Dynamic Connect-3, and answers with the exact result
// and distance of any position. Tablebases know nothing of a game's history.
package tablebase

import (
	"errors"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"

	"bitply/dc3"
	"bitply/dc3/internal/sparse"
	"bitply/dc3/internal/tree"
	"bitply/search"
)

// Tablebase holds one board's results. It is safe for concurrent use.
type Tablebase struct {
	board     dc3.Board
	index     index
	header    header
	image     []byte
	checksums []byte
	body      []byte
	verified  []atomic.Bool
	list      func() (*sparse.List, error) // the body, from version 2
	path      string                       // empty if it was solved in memory
	unmap     func() error                 // likewise nil
}

// Probe returns a position's result for the side to move: a win, a loss or
// [search.Draw]. An error means that the file is damaged, or for the other board.
func (t *Tablebase) Probe(p dc3.Position) (search.Score, error) {
	if outcome := p.Outcome(); outcome.Over() {
		if outcome.Winner == p.Turn() {
			return search.Win(0), nil
		}
		return search.Loss(0), nil
	}
	score, stored, err := t.stored(p)
	if stored || err != nil {
		return score, err
	}
	if score = tree.Near(p, farPlies-1); score != search.Draw {
		return score, nil
	}
	// Neither near nor stored, so it is a far loss, as long as its longest move.
	score = search.Loss(farPlies)
	var buffer [dc3.MaxMoves]dc3.Move
	for _, move := range p.AppendMoves(buffer[:0]) {
		reply, stored, err := t.stored(p.After(move))
		if err != nil {
			return 0, err
		} else if stored {
			score = max(score, reply.Parent())
		}
	}
	return score, nil
}

// ProbeFar is Probe for draws and for games that last 8 plies or more. For any other
// position, found is false. [Tablebase.ProbeHeld] is faster.
func (t *Tablebase) ProbeFar(p dc3.Position) (score search.Score, found bool, err error) {
	if score, found, err = t.stored(p); found || err != nil || t.header.Version == 1 {
		return score, found, err
	}
	if score, err = t.Probe(p); err != nil || score.Plies() < farPlies {
		return 0, false, err
	}
	return score, true, nil
}

// ProbeHeld is a Probe that never searches. It finds the draws, and the wins of 9 plies
// or more. For any other position, found is false.
func (t *Tablebase) ProbeHeld(p dc3.Position) (score search.Score, found bool, err error) {
	if score, found, err = t.stored(p); score.IsLoss() {
		return 0, false, nil
	}
	return score, found, err
}

// stored returns what the file has for a position.
func (t *Tablebase) stored(p dc3.Position) (score search.Score, found bool, err error) {
	if p.Board() != t.board {
		return 0, false, errors.New("the position is not on the tablebase's " + t.board.String() + " board")
	}
	own, other := p.Pieces(p.Turn()), p.Pieces(p.Turn().Other())
	if t.index.Grid.HasThree(own) || t.index.Grid.HasThree(other) {
		return 0, false, nil
	}
	switch plies, err := t.lookUp(t.index.locate(own, other)); {
	case err != nil:
		return 0, false, &DamageError{t.path, err}
	case plies == 0:
		return 0, false, nil
	case plies == drawSlot:
		return search.Draw, true, nil
	case plies%2 == 1:
		return search.Win(plies), true, nil
	default:
		return search.Loss(plies), true, nil
	}
}

// Counts returns how many positions, with a given side to move and no line on
// the board, end in each number of plies, and how many are drawn.
func (t *Tablebase) Counts() (byPlies []uint64, draws uint64) {
	counts := t.header.Counts[:drawSlot]
	for len(counts) > 0 && counts[len(counts)-1] == 0 {
		counts = counts[:len(counts)-1]
	}
	return slices.Clone(counts), t.header.Counts[drawSlot]
}

// Verify checks every block now, instead of on first use.
func (t *Tablebase) Verify() error {
	verify := func() (err error) {
		defer surviveFault(debug.SetPanicOnFault(true), &err)
		_, err = t.read(0, len(t.body))
		return err
	}
	if err := verify(); err != nil {
		return &DamageError{t.path, err}
	}
	return nil
}

// Close unmaps the file. The Tablebase must not be used afterwards.
func (t *Tablebase) Close() error {
	unmap := t.unmap
	t.image, t.body, t.list, t.unmap = nil, nil, nil, nil
	if unmap == nil {
		return nil
	}
	return unmap()
}

// surviveFault, deferred, turns the fault from a mapped file that has shrunk or
// become unreadable into an error, and restores the goroutine's setting.
func surviveFault(panicOnFault bool, err *error) {
	debug.SetPanicOnFault(panicOnFault)
	// Known by its words, since not every system gives the fault an address.
	cause := recover()
	if fault, isError := cause.(runtime.Error); isError && strings.Contains(fault.Error(), "invalid memory address") {
		*err = errors.New("it was cut short or became unreadable while in use")
	} else if cause != nil {
		panic(cause)
	}
}
