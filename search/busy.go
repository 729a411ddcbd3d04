package search

import "sync/atomic"

// shareDepth is the least depth at which threads tell each other what they are
// searching. Below it the cache traffic costs more than the duplicated work.
const shareDepth = 5

// busySet holds the positions that some thread is searching now. Another thread
// puts those off until last, by when the table usually has the answer. It is
// only a hint, so lost updates do no harm.
type busySet [1024]atomic.Uint64

func (b *busySet) slot(key uint64) *atomic.Uint64 { return &b[key%uint64(len(b))] }

func (b *busySet) has(key uint64) bool { return b.slot(key).Load() == key }
func (b *busySet) add(key uint64)      { b.slot(key).Store(key) }
func (b *busySet) remove(key uint64)   { b.slot(key).CompareAndSwap(key, 0) }
