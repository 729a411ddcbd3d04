package engine

import (
	"context"

	"bitply/hex/analysis"
	core11 "bitply/hex/internal/core"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/setup"
	core15 "bitply/hex/internal/wide/side15/core"
	core19 "bitply/hex/internal/wide/side19/core"
	"bitply/hex/rules"
	"bitply/search"
)

// core is the engine at one width of bitboard.
type core interface {
	Search(context.Context, rules.Position, analysis.Limits) analysis.Result
	Weigh(ctx context.Context, p rules.Position, playouts uint64) analysis.Result
	Prove(context.Context, rules.Position, analysis.Job) analysis.Result
	Checkpoint() []byte
	Resume([]byte) error
	Inspect(rules.Position) analysis.Connections
	Evaluate(rules.Position) []analysis.Candidate
	Policy(rules.Position) (search.Score, []analysis.Candidate)
	Remember() []byte
	Restore([]byte, rules.Size) error
}

type width struct {
	maxSide int
	newCore func(setup.Setup, []byte) core
}

var widths = []width{
	{core11.MaxSide, func(s setup.Setup, memory []byte) core { return core11.New(s, memory) }},
	{core15.MaxSide, func(s setup.Setup, memory []byte) core { return core15.New(s, memory) }},
	{core19.MaxSide, func(s setup.Setup, memory []byte) core { return core19.New(s, memory) }},
}

// coreFor returns the core of the narrowest width that holds a board.
func (e *Engine) coreFor(size rules.Size) core {
	i := 0
	for widths[i].maxSide < max(size.Width(), size.Height()) {
		i++
	}
	if w, network := &widths[i], e.networkFor(size); e.width != w || e.setup.Network != network {
		e.Forget()
		e.setup.Network = network
		e.core, e.width = w.newCore(e.setup, e.memory), w
	}
	return e.core
}

func (e *Engine) lastCore() core {
	if e.core == nil {
		return e.coreFor(rules.Size{})
	}
	return e.core
}

// mostSmallCells is the largest board that is more the solver's than the search's.
const mostSmallCells = 64

func (e *Engine) networkFor(size rules.Size) *neural.Network {
	switch {
	case e.network != nil:
		return e.network
	case size.Cells().Count() > mostSmallCells:
		return neural.Large()
	}
	return neural.Small()
}

// Forget drops the graph, the evaluations and the proofs of earlier searches.
func (e *Engine) Forget() {
	if e.core == nil {
		return
	}
	e.core, e.width = nil, nil
	// New pages cost nothing until they are used, and clearing the old ones would touch them all.
	memory, release, err := search.Reserve(len(e.memory))
	if err != nil {
		clear(e.memory)
		return
	}
	_ = e.release() // at worst the old pages stay mapped
	e.memory, e.release = memory, release
}
