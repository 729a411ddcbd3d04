// Package setup holds what an engine gives to its core, at whichever width.
package setup

import (
	"math/rand/v2"

	"bitply/hex/internal/neural"
	"bitply/hex/internal/tuning"
	"bitply/search"
)

// Setup outlasts the core, which is replaced when a board needs another width.
type Setup struct {
	// Network is the searches'. The solver always has the small one.
	Network    *neural.Network
	Parameters *tuning.Parameters
	// AlphaBeta also decides the number of threads.
	AlphaBeta *search.Searcher
	// UsesAlphaBeta selects that search even where no limit on depth does.
	UsesAlphaBeta bool
	UsesBook      bool
	Handicap      Handicap
	Random        *rand.Rand
}

// Handicap weakens a level. The zero value is none.
type Handicap struct {
	// Depth, if not 0, is the most for alpha-beta, which then goes without the solver.
	Depth int
	// Random is the share of moves that are on any cell.
	Random float64
	// Temperature, if not 0, draws the move from the visits of so many Playouts, or from
	// the policy if there are none.
	Temperature float64
	Playouts    uint64
}

// MaxStateBytes is the most that a state file holds.
const MaxStateBytes = 2 << 20
