package engine

import (
	"context"
	"log"
	"runtime/debug"
	"time"
)

// Clock holds the moments of a move that must not be late. The zero Clock sets no limit.
type Clock struct {
	// Stop is when thinking ends. Saving the state takes about 1% of the move after it.
	Stop time.Time
	// Watchdog is when the best move so far is given, whatever the engine is doing.
	Watchdog time.Time
}

// NewClock returns the clock of a move that must be answered by the deadline. Its reserve
// covers the process's start and end, the state file and, where the move is long enough
// to spare that, a busy machine's time slice.
func NewClock(deadline time.Time) Clock {
	left := time.Until(deadline)
	reserve := min(8*time.Millisecond+left/30, left/5, 80*time.Millisecond)
	return Clock{Stop: deadline.Add(-reserve), Watchdog: deadline.Add(-reserve / 3)}
}

// run calls think in the background, and returns when that ends, panics or meets the
// watchdog. The channel closes once think is over.
func (c Clock) run(ctx context.Context, think func(context.Context)) <-chan struct{} {
	var watchdog <-chan time.Time
	cancel, done := func() {}, make(chan struct{})
	if c != (Clock{}) {
		ctx, cancel = context.WithDeadline(ctx, c.Stop)
		watchdog = time.After(time.Until(c.Watchdog))
	}
	go func() {
		defer close(done)
		defer cancel()
		defer func() {
			if cause := recover(); cause != nil {
				log.Printf("the search failed: %v\n%s", cause, debug.Stack())
			}
		}()
		think(ctx)
	}()
	select {
	case <-done:
	case <-watchdog:
	}
	return done
}
