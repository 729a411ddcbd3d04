package search

import (
	"context"
	"log"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// RunThreads calls work for each thread's number, with thread 0 in the caller, and waits
// for them all. A panic calls stop, if that is not nil, and is raised again in the caller.
// That loses its stack, so the stack is logged first.
func RunThreads(threads int, work func(thread int), stop func()) {
	var failure atomic.Pointer[any]
	guarded := func(thread int) {
		defer func() {
			if cause := recover(); cause != nil && failure.CompareAndSwap(nil, &cause) {
				if stop != nil {
					stop()
				}
				log.Printf("panic in a search thread: %v\n%s", cause, debug.Stack())
			}
		}()
		work(thread)
	}
	var helpers sync.WaitGroup
	for thread := 1; thread < threads; thread++ {
		helpers.Go(func() { guarded(thread) })
	}
	guarded(0)
	helpers.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
}

// Expired reports whether ctx has ended. It reads the deadline itself, since the
// context's timer can be late when every core is searching.
func Expired(ctx context.Context) bool {
	deadline, timed := ctx.Deadline()
	return ctx.Err() != nil || timed && time.Until(deadline) <= 0
}

// Within returns ctx with a limit on time, where 0 is no limit.
func Within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit <= 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, limit)
}
