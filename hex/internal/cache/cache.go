// Package cache is a hash table of fixed size that threads share. When it is full,
// each new entry replaces one that has gone unused, by the generalised CLOCK algorithm.
package cache

import (
	"iter"
	"math/bits"
	"sync"
	"unsafe"
)

// Table maps Zobrist keys to values, which must hold no pointers.
type Table[V any] struct{ shards []shard[V] }

// shard is a part of the table with a lock of its own. Its entries are used from the
// start, so that a short search touches few pages: a page fault costs more than a
// hundred look-ups.
type shard[V any] struct {
	sync.Mutex
	buckets []uint32   // indexes of entries, with 0 for none
	entries []entry[V] // the first is not used
	hand    uint32
}

type entry[V any] struct {
	key   uint64
	chain uint32
	// An entry survives worth turns of the clock after each use. Credit counts them down.
	worth, credit uint8
	value         V
}

// A shard is small enough to be seldom wanted by two threads, and not so small that
// chance decides what is replaced.
const leastShardBytes, mostShards = 128 << 10, 32

// New returns a table in memory, which must be zeros with room for two entries, and
// start at a multiple of 8 bytes.
func New[V any](memory []byte) *Table[V] {
	t := &Table[V]{make([]shard[V], min(max(len(memory)/leastShardBytes, 1), mostShards))}
	// A bucket of 4 bytes serves two entries.
	count := len(memory) / len(t.shards) / (int(unsafe.Sizeof(entry[V]{})) + 2)
	if count < 2 {
		panic("cache: too little memory for a table")
	}
	entries := unsafe.Slice((*entry[V])(unsafe.Pointer(&memory[0])), count*len(t.shards))
	buckets := unsafe.Slice((*uint32)(unsafe.Pointer(&memory[len(entries)*int(unsafe.Sizeof(entries[0]))])), count/2*len(t.shards))
	for i := range t.shards {
		t.shards[i].buckets, t.shards[i].entries = buckets[i*(count/2):][:count/2], entries[i*count:][:1:count]
	}
	return t
}

func (t *Table[V]) lock(key uint64) *shard[V] {
	s := &t.shards[uint64(uint32(key))*uint64(len(t.shards))>>32]
	s.Lock()
	return s
}

// link returns the index that leads to the key's entry, or the 0 that ends its chain.
func (s *shard[V]) link(key uint64) *uint32 {
	bucket, _ := bits.Mul64(key, uint64(len(s.buckets)))
	link := &s.buckets[bucket]
	for *link != 0 && s.entries[*link].key != key {
		link = &s.entries[*link].chain
	}
	return link
}

// Get copies out the key's value, and reports whether there is one.
func (t *Table[V]) Get(key uint64, value *V) bool {
	s := t.lock(key)
	i := *s.link(key)
	if e := &s.entries[i]; i != 0 {
		*value, e.credit = e.value, e.worth
	}
	s.Unlock()
	return i != 0
}

// Update lets change write the key's value, which is zero unless it was found. The
// higher the worth that change returns, the longer the entry lasts unused.
func (t *Table[V]) Update(key uint64, change func(value *V, found bool) (worth uint8)) {
	s := t.lock(key)
	defer s.Unlock()
	i := *s.link(key)
	found := i != 0
	if !found {
		i = s.vacate()
		s.entries[i] = entry[V]{key: key}
		*s.link(key) = i
	}
	e := &s.entries[i]
	e.worth = change(&e.value, found)
	e.credit = e.worth
}

func (s *shard[V]) vacate() uint32 {
	if used := len(s.entries); used < cap(s.entries) {
		s.entries = s.entries[:used+1]
		return uint32(used)
	}
	for {
		s.hand = s.hand%uint32(len(s.entries)-1) + 1
		e := &s.entries[s.hand]
		if e.credit == 0 {
			*s.link(e.key) = e.chain
			return s.hand
		}
		e.credit--
	}
}

// All yields every value. No other thread may be using the table.
func (t *Table[V]) All() iter.Seq[*V] {
	return func(yield func(*V) bool) {
		for i := range t.shards {
			entries := t.shards[i].entries[1:]
			for k := range entries {
				if !yield(&entries[k].value) {
					return
				}
			}
		}
	}
}
