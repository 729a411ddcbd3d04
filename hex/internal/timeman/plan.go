package timeman

import (
	"context"
	"log"
	"runtime/debug"
	"sync/atomic"
	"time"

	"bitply/hex/rules"
)

// Allowance returns a move's part of the time that is left for the whole game.
func Allowance(left time.Duration, emptyCells int) time.Duration {
	return left / time.Duration(emptyCells/4+4) // games end with about half the board empty
}

// Plan holds the moments of one move.
type Plan struct {
	// Stop is when thinking ends. Saving the state takes about 1% of the move after it.
	Stop time.Time
	// Watchdog is when the best move so far is given, whatever the engine is doing.
	Watchdog time.Time
}

// NewPlan returns the plan for a move that must be answered by deadline. The reserve
// covers the process's start and end, the state file and, where the move is long enough
// to spare that, a busy machine's time slice.
func NewPlan(deadline time.Time) Plan {
	left := time.Until(deadline)
	reserve := min(8*time.Millisecond+left/30, left/5, 80*time.Millisecond)
	return Plan{Stop: deadline.Add(-reserve), Watchdog: deadline.Add(-reserve / 3)}
}

// Lenient holds the watchdog back until the engine can have looked at the position. It
// is for a controller whose clock has run out, and who would get any cell otherwise.
func (p Plan) Lenient() Plan {
	if look := time.Now().Add(30 * time.Millisecond); p.Watchdog.Before(look) {
		p.Watchdog = look
	}
	return p
}

// RequestPatience is how long to wait for a request, however near the deadline is.
func (p Plan) RequestPatience() time.Duration { return max(time.Until(p.Stop), 250*time.Millisecond) }

// DiskPatience is how long to wait for the state file before going on without it.
func (p Plan) DiskPatience() time.Duration { return time.Until(p.Stop) / 10 }

// Guard runs think in the background, with a context that ends at Stop. It returns
// when think does, or panics, or at the watchdog's moment. Done closes once think
// is over. A panic is logged with its stack.
func (p Plan) Guard(ctx context.Context, think func(context.Context)) (done <-chan struct{}) {
	over := make(chan struct{})
	go func() {
		ctx, cancel := context.WithDeadline(ctx, p.Stop)
		defer func() {
			if cause := recover(); cause != nil {
				log.Printf("the search failed: %v\n%s", cause, debug.Stack())
			}
			cancel()
			close(over)
		}()
		think(ctx)
	}()
	select {
	case <-over:
	case <-time.After(time.Until(p.Watchdog)):
	}
	return over
}

// Fallback is the move that the watchdog would give. Threads can share it.
type Fallback struct {
	allowed rules.Cells
	move    atomic.Value // of rules.Cell
}

// NewFallback starts from the rules alone: a win, a block, or any allowed cell.
func NewFallback(p rules.Position, allowed rules.Cells) *Fallback {
	f := &Fallback{allowed: allowed}
	for _, cells := range [...]rules.Cells{allowed, p.WinningCells(p.Turn().Other()), p.WinningCells(p.Turn())} {
		f.Offer(cells.And(allowed).First())
	}
	return f
}

// Offer takes a better move, if it is allowed.
func (f *Fallback) Offer(move rules.Cell) {
	if f.allowed.Has(move) {
		f.move.Store(move)
	}
}

// Move returns the last move that was taken.
func (f *Fallback) Move() rules.Cell {
	move, _ := f.move.Load().(rules.Cell)
	return move
}
