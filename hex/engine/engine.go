// Package engine plays, analyses and solves Hex on boards up to 19x19.
package engine

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"bitply/hex/internal/core"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/tree"
	"bitply/hex/rules"
	"bitply/search"
	"bitply/search/mcts"
)

// Options configures an Engine. The zero value is the strongest.
type Options struct {
	// Search.HashMB is shared between the searches, their evaluations and the solver.
	Search search.Options
	// AlphaBeta selects the alpha-beta search in place of the best-first one. So do a
	// limit on depth, and Search.Algorithm or Search.Without.
	AlphaBeta bool
	Level     Level
	NoBook    bool
	// Network names a file to evaluate with, in place of the built-in networks. The solver
	// keeps its own.
	Network string
	// Adjust, if not nil, changes a copy of the parameters that were tuned for the network in use.
	Adjust func(*Parameters)
	Seed   uint64 // decides the random moves of low levels
}

// Parameters holds the numbers of the best-first search that games decide.
type Parameters = tree.Parameters

// Tuned returns the parameters that the strongest player uses on a board.
func Tuned(size rules.Size) Parameters { return tunedFor(builtInFor(size)) }

// tunedFor takes a network from a file for a large one.
func tunedFor(network *neural.Network) Parameters {
	if network == neural.Small() {
		return tree.ForSmall
	}
	return tree.ForLarge
}

// Engine thinks about one position at a time.
type Engine struct {
	options     Options
	threadCount int
	random      *rand.Rand
	ownNetwork  *neural.Network // nil to choose one by the board
	memory      []byte
	release     func() error
	tables
}

// tables is what an engine has learnt, at one width and with one network.
type tables struct {
	core       core.Engine // nil until the first position
	network    *neural.Network
	parameters *Parameters
	solver     core.Solver
	threads    []tree.Thread
	games      []*tree.BestFirst // the graph's, by thread
	graph      *mcts.Searcher
	alphaBeta  *search.Searcher // nil until it is needed

	// The last Search was about expectedFrom, filled in as root, and found the line expected.
	expected     []rules.Cell
	expectedFrom rules.Position
	root         core.Board
}

// The memory has so many parts. The graph and the cache each take one entry a playout.
const cacheParts, solverParts, graphParts, allParts = 4, 8, 3, 16

// mostAlphaBetaBytes bounds the last part. Keys scatter over the whole of alpha-beta's table,
// and a larger one would spend a short move on clearing pages.
const mostAlphaBetaBytes = 16 << 20

// New returns an Engine. Close it to free its tables.
func New(options Options) (e *Engine, err error) {
	if _, err := neural.Chosen(); err != nil {
		return nil, err
	} else if options.Level < 0 || int(options.Level) >= len(handicaps) {
		return nil, fmt.Errorf("there is no level %d", options.Level)
	}
	options.AlphaBeta = options.AlphaBeta || options.Search.Algorithm != search.Full || options.Search.Without != 0
	options.NoBook = options.NoBook || options.Level != Best
	options.Search.HashMB = cmp.Or(options.Search.HashMB, search.DefaultHashMB)
	e = &Engine{options: options, random: rand.New(rand.NewPCG(options.Seed, 0))}
	if options.Network != "" {
		if e.ownNetwork, err = neural.Load(options.Network); err != nil {
			return nil, err
		}
	} else if options.AlphaBeta || options.Level != Best {
		e.ownNetwork = neural.Small()
	}
	if e.threadCount, err = options.Search.Check(); err != nil {
		return nil, err
	}
	if e.memory, e.release, err = search.Reserve((allParts-1)*e.part() + min(e.part(), mostAlphaBetaBytes)); err != nil {
		return nil, fmt.Errorf("cannot reserve %d MB for the search: %w", options.Search.HashMB, err)
	}
	return e, nil
}

func (e *Engine) part() int { return e.options.Search.HashMB << 20 / allParts }

// Close frees the tables. The Engine must not be used afterwards.
func (e *Engine) Close() error {
	if e.memory == nil {
		return nil
	}
	e.tables, e.memory = tables{}, nil
	return e.release()
}

// Forget drops the graph, the evaluations and the proofs of earlier searches.
func (e *Engine) Forget() {
	if e.core == nil {
		return
	}
	e.tables = tables{}
	// New pages cost nothing until they are used, and clearing the old ones would touch them all.
	memory, release, err := search.Reserve(len(e.memory))
	if err != nil {
		clear(e.memory)
		return
	}
	_ = e.release() // at worst the old pages stay mapped
	e.memory, e.release = memory, release
}

func builtInFor(size rules.Size) *neural.Network {
	const mostSmallCells = 64 // the largest board that is more the solver's than the search's
	if size.Cells().Count() > mostSmallCells {
		return neural.Large()
	}
	return neural.Small()
}

// prepare starts the tables afresh, if a board needs another width or network.
func (e *Engine) prepare(size rules.Size) {
	network := e.ownNetwork
	if network == nil {
		network = builtInFor(size)
	}
	c := tree.CoreFor(size)
	if e.core == c && e.network == network {
		return
	}
	e.Forget()
	parts := func(first, count int) []byte { return e.memory[first*e.part():][:count*e.part()] }
	evaluators := c.NewEvaluators(parts(0, cacheParts), core.Running(network, e.threadCount)...)
	guides := evaluators
	if network != neural.Small() {
		guides = nil
	}
	e.tables = tables{core: c, network: network, parameters: new(tunedFor(network))}
	if e.options.Adjust != nil {
		e.options.Adjust(e.parameters)
	}
	e.solver = c.NewSolver(parts(cacheParts, solverParts), e.threadCount, guides...)
	var games []mcts.Game
	for i, evaluator := range evaluators {
		thread := tree.Thread{Core: c, Evaluator: evaluator, Solver: e.solver, Number: i}
		game := tree.NewBestFirst(e.parameters, thread)
		game.Cost = float64(network.MultiplyAdds()) / float64(neural.Small().MultiplyAdds())
		e.threads, e.games, games = append(e.threads, thread), append(e.games, game), append(games, game)
	}
	e.graph = mcts.New(e.parameters.Parameters, parts(cacheParts+solverParts, graphParts), games...)
	e.root = e.unfilled(rules.Position{})
}

// prepared sees that there are tables, for a call that names no board.
func (e *Engine) prepared() {
	if e.core == nil {
		e.prepare(rules.Size{})
	}
}

func (e *Engine) alphaBetaSearcher() *search.Searcher {
	if e.alphaBeta == nil {
		e.alphaBeta = search.NewIn(e.memory[(allParts-1)*e.part():], e.options.Search)
	}
	return e.alphaBeta
}

func (e *Engine) evaluator() core.Evaluator { return e.threads[0].Evaluator }

func (e *Engine) unfilled(p rules.Position) core.Board { return e.core.Unfilled(p, rules.Cells{}) }
