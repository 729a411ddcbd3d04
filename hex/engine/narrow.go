package engine

import (
	"context"
	"time"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/analysis"
	"bitply/hex/internal/narrow"
	"bitply/search"
)

// This file is the engine for boards up to 11x11, in the 128-bit types of package hex.

// Limits is [analysis.Limits].
type Limits struct {
	Time       time.Duration
	Depth      int
	Nodes      uint64
	Playouts   uint64
	Exhaustive bool
	Banned     bitboard.Set128
	Progress   func(Analysis)
}

// Analysis is [analysis.Result].
type Analysis struct {
	Move     hex.Cell
	Score    search.Score
	PV       []hex.Cell
	Source   string
	Depth    int
	Nodes    uint64
	Playouts uint64
	Elapsed  time.Duration
}

func analysisOf(r analysis.Result) Analysis {
	a := Analysis{narrow.Cell(r.Move), r.Score, nil, r.Source, r.Depth, r.Nodes, r.Playouts, r.Elapsed}
	for _, cell := range r.PV {
		a.PV = append(a.PV, narrow.Cell(cell))
	}
	return a
}

// Verdict is [analysis.Verdict] of the score.
func (a Analysis) Verdict() string { return analysis.Verdict(a.Score) }

// Think is [Engine.Search].
func (e *Engine) Think(ctx context.Context, p hex.Position, l Limits) Analysis {
	limits := analysis.Limits{Time: l.Time, Depth: l.Depth, Nodes: l.Nodes, Playouts: l.Playouts, Exhaustive: l.Exhaustive, Banned: narrow.Cells(l.Banned)}
	if l.Progress != nil {
		limits.Progress = func(r analysis.Result) { l.Progress(analysisOf(r)) }
	}
	return analysisOf(e.Search(ctx, p.Rules(), limits))
}

// Solve is [Engine.Prove].
func (e *Engine) Solve(ctx context.Context, p hex.Position, banned bitboard.Set128, progress func(nodes uint64)) Analysis {
	return analysisOf(e.Prove(ctx, p.Rules(), analysis.Job{Banned: narrow.Cells(banned), Progress: progress}))
}

// Connections is [analysis.Connections].
type Connections struct {
	Captured  [2]bitboard.Set128
	Dead      bitboard.Set128
	MustPlay  bitboard.Set128
	Connected [2]bool
}

// Connections is [Engine.Inspect].
func (e *Engine) Connections(p hex.Position) Connections {
	c := e.Inspect(p.Rules())
	return Connections{[2]bitboard.Set128{narrow.Set(c.Captured[0]), narrow.Set(c.Captured[1])}, narrow.Set(c.Dead), narrow.Set(c.MustPlay), c.Connected}
}

// Value is what a move is worth to the mover, as [analysis.Verdict] words it.
type Value struct {
	Cell    hex.Cell
	Score   search.Score
	Verdict string
}

// Values is [Engine.Evaluate].
func (e *Engine) Values(p hex.Position) (values []Value) {
	for _, c := range e.Evaluate(p.Rules()) {
		values = append(values, Value{narrow.Cell(c.Move), c.Score, analysis.Verdict(c.Score)})
	}
	return values
}

// WouldSwap is [Engine.Swaps].
func (e *Engine) WouldSwap(ctx context.Context, p hex.Position) bool {
	return e.Swaps(ctx, p.Rules(), analysis.Limits{})
}

// Recall is [Engine.Restore].
func (e *Engine) Recall(data []byte, size hex.Size) error { return e.Restore(data, narrow.Size(size)) }
