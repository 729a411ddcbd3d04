// Package engine plays, analyses and solves Hex.
package engine

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"time"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/eval"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/solver"
	"bitply/hex/internal/tree"
	"bitply/hex/internal/tuning"
	"bitply/hex/internal/vc"
	"bitply/search"
	"bitply/search/mcts"
)

// Options configures an Engine. The zero value is the strongest.
type Options struct {
	// Search.HashMB is shared between the searches, their evaluations and the solver.
	Search search.Options
	// AlphaBeta selects the alpha-beta search in place of the best-first one. So do a
	// Level below Best, a limit on depth, and Search.Algorithm or Search.Without.
	AlphaBeta bool
	Level     Level
	NoBook    bool
	// Network names a file to evaluate with, in place of the built-in network.
	Network string
	Seed    uint64 // decides the random moves of low levels
}

// Limits bounds the thought for one move; a zero field sets no limit.
type Limits struct {
	Time     time.Duration
	Depth    int // with no Time or Nodes, this also leaves out the solver
	Nodes    uint64
	Playouts uint64 // alpha-beta takes them as Nodes
	// Exhaustive uses all the time, even once the move cannot change.
	Exhaustive bool
	Banned     bitboard.Set128 // cells that this move may not take
	Progress   func(Analysis)  // called whenever there is a better answer
}

// Analysis is the engine's answer for a position.
type Analysis struct {
	// Move is NoCell only if no cell is allowed. If the game is already won, it is
	// still an allowed cell.
	Move hex.Cell
	// Score is for the side to move. If proved it is true, but its distance is
	// only an upper bound.
	Score    search.Score
	PV       []hex.Cell
	Source   string // "search", "solver", "book" or "rules"
	Depth    int    // of alpha-beta's last iteration, or the length of the best-first search's line
	Nodes    uint64 // alpha-beta's nodes or the playouts, and the solver's expansions
	Playouts uint64
	Elapsed  time.Duration
}

// Verdict returns "win", "loss", or the guessed score.
func (a Analysis) Verdict() string { return verdict(a.Score) }

func verdict(s search.Score) string {
	switch {
	case s.IsWin():
		return "win"
	case s.IsLoss():
		return "loss"
	}
	return s.String()
}

// Engine thinks about one position at a time.
type Engine struct {
	options    Options
	parameters tuning.Parameters
	network    *neural.Network
	random     *rand.Rand
	hSearch    *vc.HSearch

	cache     *eval.Cache
	solver    *solver.Solver
	graph     *mcts.Searcher
	games     []*tree.BestFirst // the graph's, by thread
	alphaBeta *search.Searcher
	release   func() error

	// The last Think was about expectedFrom, filled in as root, and found the line expected.
	expected     []hex.Cell
	expectedFrom hex.Position
	root         board.Board
}

// Sixteenths of Search.HashMB. The graph and the cache each take one entry a playout.
const tableShare, graphShare, cacheShare, solverShare = 1, 3, 4, 8

// mostTableKB is enough for alpha-beta's slow nodes. Keys scatter over the whole of its
// table, and a larger one would spend a short move on clearing pages.
const mostTableKB = 16 << 10

// New returns an Engine. Close it to free its tables.
func New(options Options) (*Engine, error) {
	e := &Engine{options: options, parameters: tuning.Engine, network: neural.BuiltIn(), random: rand.New(rand.NewPCG(options.Seed, 0)), hSearch: new(vc.HSearch)}
	var err error
	if options.Network != "" {
		if e.network, err = neural.Load(options.Network); err != nil {
			return nil, err
		}
	}
	own := options.Search
	sixteenth := cmp.Or(own.HashMB, search.DefaultHashMB) << 20 / 16
	own.HashKB = min(tableShare*sixteenth>>10, mostTableKB)
	if e.alphaBeta, err = search.New(own); err != nil {
		return nil, err
	}
	memory, release, err := search.Reserve((graphShare + cacheShare + solverShare) * sixteenth)
	if err != nil {
		e.alphaBeta.Close()
		return nil, fmt.Errorf("cannot reserve %d MB for the search: %w", sixteenth>>16, err)
	}
	take := func(share int) (part []byte) {
		part, memory = memory[:share*sixteenth], memory[share*sixteenth:]
		return part
	}
	e.release, e.cache = release, eval.NewCache(take(cacheShare), eval.Running(e.network))
	e.solver = solver.New(solver.Options{Threads: e.alphaBeta.Threads(), Memory: take(solverShare), Cache: e.cache})
	games := make([]mcts.Game, len(e.solver.Threads))
	for thread := range games {
		e.games = append(e.games, tree.NewBestFirst(&e.parameters, e.solver, thread))
		games[thread] = e.games[thread]
	}
	e.graph = mcts.New(e.parameters.Parameters, take(graphShare), games...)
	return e, nil
}

// Kernel names the code that runs the network on this processor.
func Kernel() string { return neural.Kernels[0].Name }

// Close frees the tables. The Engine must not be used afterwards.
func (e *Engine) Close() error {
	if e.graph == nil {
		return nil
	}
	e.graph, e.cache, e.solver, e.games = nil, nil, nil, nil
	return cmp.Or(e.release(), e.alphaBeta.Close())
}
