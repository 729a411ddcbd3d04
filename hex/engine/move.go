package engine

import (
	"cmp"
	"context"
	"sync/atomic"

	"bitply/hex/analysis"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/search"
)

// Turn asks the engine for its move in a game.
type Turn struct {
	Position rules.Position
	Limits   analysis.Limits
	Clock    Clock
	// Swap says that the game has the swap rule, and that its second move is still to come.
	Swap bool
	// Before and After, if not nil, run round the search, and under the watchdog too.
	Before func(context.Context)
	After  func(Decision)
}

// Decision is the answer to a Turn.
type Decision struct {
	// Ply is a stone or swap-pieces. A stone's Cell is NoCell only if no cell is allowed.
	record.Ply
	// Search is the search that chose the move. It is nil if the swap rule or the watchdog did.
	Search *analysis.Result
	// Done closes once the engine is free again, which is later if the watchdog has answered.
	Done <-chan struct{}
}

// Move returns a legal move, and is never later than the turn's clock allows. If the search is
// late or panics, the move is the best so far. A panic is logged with its stack.
func (e *Engine) Move(ctx context.Context, t Turn) Decision { return t.guard(ctx, e.decide) }

func (e *Engine) decide(ctx context.Context, t Turn) Decision {
	ctx, cancel := search.Within(ctx, t.Limits.Time) // for the swap and the stone together
	defer cancel()
	p := t.Position
	switch {
	case t.Swap && p == rules.NewPosition(p.Size()):
		return t.stone(e.SwapOpening(ctx, p.Size(), t.Limits), nil)
	case t.Swap && p.Swappable() && e.Swaps(ctx, p, t.Limits):
		return Decision{Ply: record.Ply{Player: p.Turn(), Kind: record.SwapPieces}}
	}
	r := e.Search(ctx, p, t.Limits)
	return t.stone(r.Move, &r)
}

func (t Turn) stone(cell rules.Cell, search *analysis.Result) Decision {
	return Decision{Ply: record.Ply{Player: t.Position.Turn(), Cell: cell}, Search: search}
}

// guard keeps a legal move ready while decide runs.
func (t Turn) guard(ctx context.Context, decide func(context.Context, Turn) Decision) Decision {
	p, progress := t.Position, t.Limits.Progress
	allowed := p.Empty().AndNot(t.Limits.Banned)
	wins, blocks := p.WinningCells(p.Turn()).And(allowed), p.WinningCells(p.Turn().Other()).And(allowed)
	var best atomic.Pointer[Decision]
	best.Store(new(t.stone(cmp.Or(wins, blocks, allowed).First(), nil)))
	offer := func(d Decision) {
		if d.Kind != record.Stone || allowed.Has(d.Cell) {
			best.Store(&d)
		}
	}
	t.Limits.Progress = func(r analysis.Result) {
		if offer(t.stone(r.Move, nil)); progress != nil {
			progress(r)
		}
	}
	done := t.Clock.run(ctx, func(ctx context.Context) {
		if t.Before != nil {
			t.Before(ctx)
		}
		d := decide(ctx, t)
		if offer(d); t.After != nil {
			t.After(d)
		}
	})
	d := *best.Load()
	d.Done = done
	return d
}
