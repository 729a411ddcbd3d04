// Package engine plays, analyses and solves Hex on boards up to 19x19.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"bitply/hex/analysis"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/setup"
	"bitply/hex/internal/tuning"
	"bitply/hex/rules"
	"bitply/search"
)

// Options configures an Engine. The zero value is the strongest.
type Options struct {
	// Search.HashMB is shared between the searches, their evaluations and the solver.
	Search search.Options
	// AlphaBeta selects the alpha-beta search in place of the best-first one. So do a
	// named Level below Best, a limit on depth, and Search.Algorithm or Search.Without.
	AlphaBeta bool
	Level     Level
	NoBook    bool
	// Network names a file to evaluate with, in place of the built-in networks. The solver
	// keeps its own.
	Network string
	Seed    uint64 // decides the random moves of low levels
}

// Engine thinks about one position at a time.
type Engine struct {
	setup   setup.Setup
	network *neural.Network // nil to choose one by the board
	memory  []byte
	release func() error

	core  core // nil until the first position
	width *width
}

// Alpha-beta's table gets a sixteenth of Search.HashMB, and the core the rest.
const tableParts = 16

// mostTableKB is enough for alpha-beta's slow nodes. Keys scatter over the whole of its
// table, and a larger one would spend a short move on clearing pages.
const mostTableKB = 16 << 10

// New returns an Engine. Close it to free its tables.
func New(options Options) (*Engine, error) {
	if _, err := neural.Chosen(); err != nil {
		return nil, err
	}
	parameters, own := tuning.Engine, options.Search
	s := setup.Setup{
		Network: neural.Small(), Parameters: &parameters, Handicap: handicaps[options.Level], Random: rand.New(rand.NewPCG(options.Seed, 0)),
		UsesBook: options.Level == Best && !options.NoBook,
	}
	s.UsesAlphaBeta = options.AlphaBeta || own.Algorithm != search.Full || own.Without != 0
	var err error
	var network *neural.Network
	if options.Network != "" {
		if network, err = neural.Load(options.Network); err != nil {
			return nil, err
		}
	} else if s.UsesAlphaBeta || options.Level != Best {
		network = neural.Small()
	}
	megabytes := cmp.Or(own.HashMB, search.DefaultHashMB)
	part := megabytes << 20 / tableParts
	own.HashKB = min(part>>10, mostTableKB)
	if s.AlphaBeta, err = search.New(own); err != nil {
		return nil, err
	}
	memory, release, err := search.Reserve((tableParts - 1) * part)
	if err != nil {
		s.AlphaBeta.Close()
		return nil, fmt.Errorf("cannot reserve %d MB for the search: %w", megabytes, err)
	}
	return &Engine{setup: s, network: network, memory: memory, release: release}, nil
}

// Close frees the tables. The Engine must not be used afterwards.
func (e *Engine) Close() error {
	if e.memory == nil {
		return nil
	}
	e.core, e.width, e.memory = nil, nil, nil
	return cmp.Or(e.release(), e.setup.AlphaBeta.Close())
}

// Search returns a move, however soon ctx ends, with what is known of the result.
func (e *Engine) Search(ctx context.Context, p rules.Position, limits analysis.Limits) analysis.Result {
	return e.coreFor(p.Size()).Search(ctx, p, limits)
}

// Prove finds who wins, unless ctx ends first; then the Score is not proved. Only a win
// comes with a Move, which is not a banned one. It never reads the opening book.
func (e *Engine) Prove(ctx context.Context, p rules.Position, job analysis.Job) analysis.Result {
	return e.coreFor(p.Size()).Prove(ctx, p, job)
}

// Checkpoint returns the solver's work so far, for Resume. A job's Progress may call it.
func (e *Engine) Checkpoint() []byte { return e.lastCore().Checkpoint() }

// Resume takes in a checkpoint of work on this size of board, beside any others.
func (e *Engine) Resume(data []byte, size rules.Size) error { return e.coreFor(size).Resume(data) }

// Inspect builds both players' virtual connections.
func (e *Engine) Inspect(p rules.Position) analysis.Connections {
	return e.coreFor(p.Size()).Inspect(p)
}

// Evaluate scores the position after each move, row by row, without searching further.
func (e *Engine) Evaluate(p rules.Position) []analysis.Candidate {
	return e.coreFor(p.Size()).Evaluate(p)
}

// Policy asks the network once. It returns the mover's score, and the Prior of each move
// that is not provably inferior, row by row. If fill-in decides the game there are none.
func (e *Engine) Policy(p rules.Position) (search.Score, []analysis.Candidate) {
	return e.coreFor(p.Size()).Policy(p)
}

// MaxMemoryBytes is the most that Remember returns, and that Restore reads.
const MaxMemoryBytes = setup.MaxStateBytes

// Remember returns what the last Search found that can still be of use after its
// move: proofs, the graph with its evaluations, and the expected line.
func (e *Engine) Remember() []byte { return e.lastCore().Remember() }

// Restore takes in what Remember returned, in this release or an earlier one, if it is
// whole and for this size of board. Otherwise it says why not, and learns nothing.
func (e *Engine) Restore(data []byte, size rules.Size) error {
	return e.coreFor(size).Restore(data, size)
}
