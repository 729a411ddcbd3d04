// Package team runs the threads of one search.
package team

import (
	"log"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Run calls work for each thread's number, with thread 0 in the caller, and waits
// for them all. A panic calls stop, and is raised again in the caller. That loses
// its stack, so the stack is logged first.
func Run(threads int, work func(thread int), stop func()) {
	var failure atomic.Pointer[any]
	guarded := func(thread int) {
		defer func() {
			if cause := recover(); cause != nil {
				if stop(); failure.CompareAndSwap(nil, &cause) {
					log.Printf("panic in a search thread: %v\n%s", cause, debug.Stack())
				}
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
