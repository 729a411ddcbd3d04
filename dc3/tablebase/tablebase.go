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
	"bitply/dc3/internal/tree"
	"bitply/search"
)

// Tablebase holds one board's results. It is safe for concurrent use.
type Tablebase struct {
	board     dc3.Board
	index     *index
	header    header
	image     []byte
	checksums []byte
	body      []byte
	verified  []atomic.Bool
	path      string       // empty if it was solved in memory
	unmap     func() error // likewise nil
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
	score, stored, err := t.ProbeFar(p)
	if stored || err != nil {
		return score, err
	}
	// Not stored, so it ends within firstStored-1 plies: the last needs no search.
	if score = tree.Near(p, firstStored-2); score == search.Draw {
		score = search.Win(firstStored - 1)
	}
	return score, nil
}

// ProbeFar is a faster Probe for draws and for games that last 8 plies or more.
// For any other position, found is false.
func (t *Tablebase) ProbeFar(p dc3.Position) (score search.Score, found bool, err error) {
	if p.Board() != t.board {
		return 0, false, errors.New("the position is not on the tablebase's " + t.board.String() + " board")
	}
	own, other := p.Pieces(p.Turn()), p.Pieces(p.Turn().Other())
	if t.index.grid.HasThree(own) || t.index.grid.HasThree(other) {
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
	t.image, t.body, t.unmap = nil, nil, nil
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
