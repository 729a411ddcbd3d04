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

// Handicap weakens a level, which then also goes without the solver. The zero value is none.
type Handicap struct {
	Depth  int     // the most for alpha-beta
	Random float64 // the share of moves that are random
}

// MaxStateBytes is the most that a state file holds.
const MaxStateBytes = 2 << 20
