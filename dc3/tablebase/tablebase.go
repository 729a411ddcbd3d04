// Package tablebase solves Dynamic Connect-3, and answers with the exact result and distance
// of any position. It knows nothing of a game's history. It also holds what is derived from
// those answers: the traps among the draws, and a built-in book of the 7x6 board.
package tablebase

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/edsrzf/mmap-go"

	"bitply/dc3"
	"bitply/dc3/internal/tree"
	"bitply/search"
)

// Tablebase holds one board's results. It is safe for concurrent use.
type Tablebase struct {
	board  dc3.Board
	index  *index
	header header
	image  mmap.MMap // the whole file
	path   string    // empty if it was solved in memory
	body   body
	list   func() (*list, error) // the body, from version 2
	damage atomic.Pointer[error] // the first that was met
}

// Probe returns a position's result for the side to move: a win, a loss or [search.Draw].
// An error means that the position is on the other board, or is that of [Tablebase.Err].
func (t *Tablebase) Probe(p dc3.Position) (search.Score, error) {
	if p.Board() != t.board {
		return 0, fmt.Errorf("the position is not on the tablebase's %v board", t.board)
	}
	score := t.score(p)
	return score, t.Err()
}

// Err returns the first damage that was met in the file. After that, no answer means anything.
func (t *Tablebase) Err() error {
	if cause := t.damage.Load(); cause != nil {
		return unusable(t.path, *cause)
	}
	return nil
}

func (t *Tablebase) score(p dc3.Position) search.Score {
	if outcome := p.Outcome(); outcome.Over() && outcome.Winner == p.Turn() {
		return search.Win(0)
	} else if outcome.Over() {
		return search.Loss(0)
	}
	if score, found := t.stored(p); found {
		return score
	}
	if score := tree.Near(p, farPlies-1); score != search.Draw {
		return score
	}
	// Neither near nor stored, so it is a far loss, as long as its longest move.
	score := search.Loss(farPlies)
	var buffer [dc3.MaxMoves]dc3.Move
	for _, move := range p.AppendMoves(buffer[:0]) {
		if reply, found := t.stored(p.After(move)); found {
			score = max(score, reply.Parent())
		}
	}
	return score
}

// stored never searches. It finds the draws, and the wins of 9 plies or more.
func (t *Tablebase) stored(p dc3.Position) (score search.Score, found bool) {
	own, other := p.Pieces(p.Turn()), p.Pieces(p.Turn().Other())
	if t.index.grid.HasThree(own) || t.index.grid.HasThree(other) {
		return 0, false
	}
	switch plies := int(t.lookUp(t.index.locate(own, other))); {
	case plies == 0, plies == drawSlot:
		return search.Draw, plies == drawSlot
	case plies%2 == 1:
		return search.Win(plies), true
	default:
		return search.Loss(plies), true // only in version 1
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
