package search

import "sync/atomic"

// shareDepth is the least depth at which threads tell each other what they are
// searching. Below it the cache traffic costs more than the duplicated work.
const shareDepth = 7

// searchingSet holds the positions that some thread is searching now. As in ABDADA,
// another thread defers those moves until last, by when the table usually has the
// answer. It is only a hint, so lost updates do no harm.
type searchingSet [1024]atomic.Uint64

func (b *searchingSet) slot(key uint64) *atomic.Uint64 { return &b[key%uint64(len(b))] }

func (b *searchingSet) has(key uint64) bool { return b.slot(key).Load() == key }
func (b *searchingSet) add(key uint64)      { b.slot(key).Store(key) }
func (b *searchingSet) remove(key uint64)   { b.slot(key).CompareAndSwap(key, 0) }
