// Code generated from hex/internal/core/core.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

// Package core is the Hex engine at one width of bitboard. Package engine documents its
// methods, and chooses the width.
package core

import (
	_ "bitply/bitboard" // or Go would not inline the methods of its sets
	"bitply/hex/internal/neural"
	"bitply/hex/internal/setup"
	"bitply/hex/internal/wide/side19/board"
	"bitply/hex/internal/wide/side19/cellset"
	"bitply/hex/internal/wide/side19/eval"
	"bitply/hex/internal/wide/side19/solver"
	"bitply/hex/internal/wide/side19/tree"
	"bitply/hex/internal/wide/side19/vc"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

type set = cellset.Set

// MaxSide is the greatest width and height that this core takes.
const MaxSide = cellset.MaxSide

// Core thinks about one position at a time.
type Core struct {
	setup.Setup
	hSearch *vc.HSearch
	cache   *eval.Cache
	solver  *solver.Solver
	graph   *mcts.Searcher
	games   []*tree.BestFirst // the graph's, by thread

	// The last Search was about expectedFrom, filled in as root, and found the line expected.
	expected     []rules.Cell
	expectedFrom rules.Position
	root         board.Board
}

// Shares of the memory. The graph and the cache each take one entry a playout.
const graphShare, cacheShare, solverShare = 3, 4, 8

// New returns a core whose tables are in memory, which must be zeros.
func New(s setup.Setup, memory []byte) *Core {
	unit := len(memory) / (graphShare + cacheShare + solverShare)
	take := func(share int) (part []byte) {
		part, memory = memory[:share*unit], memory[share*unit:]
		return part
	}
	e := &Core{Setup: s, hSearch: new(vc.HSearch), cache: eval.NewCache(take(cacheShare), eval.Running(s.Network))}
	options := solver.Options{Threads: s.AlphaBeta.Threads(), Memory: take(solverShare), Cache: e.cache}
	if s.Network == neural.Small() {
		options.Guide, options.Cache = e.cache, nil
	}
	e.solver = solver.New(options)
	games := make([]mcts.Game, len(e.solver.Threads))
	for thread := range games {
		e.games = append(e.games, tree.NewBestFirst(s.Parameters, e.solver, thread))
		e.games[thread].Cost = float64(s.Network.MultiplyAdds()) / float64(neural.Small().MultiplyAdds())
		games[thread] = e.games[thread]
	}
	e.graph = mcts.New(s.Parameters.Parameters, take(graphShare), games...)
	return e
}
