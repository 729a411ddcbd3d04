package serve

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// slice is how long open-ended work keeps the engine from other such work.
const slice = time.Second

// Turns shares one engine, with its cores and its tables, among all the tabs.
type Turns struct {
	engine *semaphore.Weighted // first come, first served

	mu              sync.Mutex
	urgent, patient int    // how many are in Do, and in Repeat
	interrupt       func() // ends Repeat's step
}

// NewTurns returns Turns with the engine free.
func NewTurns() *Turns { return &Turns{engine: semaphore.NewWeighted(1), interrupt: func() {}} }

// count changes a count until the returned function is called.
func (t *Turns) count(of *int) (undo func()) {
	add := func(change int) {
		t.mu.Lock()
		defer t.mu.Unlock()
		if *of += change; t.urgent > 0 {
			t.interrupt()
		}
	}
	add(1)
	return func() { add(-1) }
}

// Do runs work that a player waits for, ahead of all of Repeat's. Long work calls pause between
// its searches, which gives other callers of Do their turn.
func (t *Turns) Do(ctx context.Context, work func(pause func())) error {
	defer t.count(&t.urgent)()
	if err := t.engine.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.engine.Release(1)
	work(func() {
		t.engine.Release(1)
		_ = t.engine.Acquire(context.Background(), 1) // work goes on with the engine, even if ctx has ended
	})
	return ctx.Err()
}

// Repeat runs the steps of open-ended work, until one says that it was the last. A step's context
// ends when the engine is wanted elsewhere, and that step is never the last.
func (t *Turns) Repeat(ctx context.Context, step func(context.Context) (last bool)) error {
	defer t.count(&t.patient)()
	for {
		if err := t.engine.Acquire(ctx, 1); err != nil {
			return err
		} else if ran, last := t.step(ctx, step); last {
			return nil
		} else if !ran {
			time.Sleep(slice / 20) // Do's callers may all be between their turns
		}
	}
}

func (t *Turns) step(ctx context.Context, step func(context.Context) bool) (ran, last bool) {
	defer t.engine.Release(1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	t.mu.Lock()
	t.interrupt, ran = cancel, t.urgent == 0
	t.mu.Unlock()
	go func() {
		for ticks := time.Tick(slice); ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case <-ticks:
				t.mu.Lock()
				if t.patient > 1 {
					cancel()
				}
				t.mu.Unlock()
			}
		}
	}()
	return ran, ran && step(ctx) && ctx.Err() == nil
}
