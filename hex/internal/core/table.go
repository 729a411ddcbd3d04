package core

import (
	"iter"
	"math"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"bitply/search"
)

// Table is a lock-free hash table of fixed size, from Zobrist keys to values that hold no
// pointers and are whole 64-bit words. When it is full, each new entry replaces one that has
// gone unused, by the generalised CLOCK algorithm.
//
// No thread ever waits for another. The price is that a write which meets another at the
// same entry is dropped, and a read which meets one is a miss.
type Table[V any] struct {
	buckets []bucket
	// Entries are used from the start, so that a short search touches few pages: a page
	// fault costs more than a hundred look-ups. The first is not used.
	entries []entry[V]
	mask    uint32 // of a slot's index bits
	hand    atomic.Uint64
}

// bucket is a cache line of slots. Each is 0, or an entry's index below some bits of its key.
type bucket [16]atomic.Uint32

type entry[V any] struct {
	// version is a seqlock: it is odd while the entry is being written.
	version atomic.Uint32
	// An entry survives worth turns of the clock after each use, and its credit counts them
	// down. Life holds worth<<8 | credit.
	life  atomic.Uint32
	key   atomic.Uint64
	value V
}

// entriesPerBucket leaves so many slots free that few buckets overflow.
const entriesPerBucket = 8

// NewTable returns a table in memory, which must be zeros with room for a bucket and two
// entries, and start at a multiple of 8 bytes.
func NewTable[V any](memory []byte) *Table[V] {
	const bucketBytes = int(unsafe.Sizeof(bucket{}))
	entryBytes := int(unsafe.Sizeof(entry[V]{}))
	buckets := max(len(memory)/(entriesPerBucket*entryBytes+bucketBytes), 1)
	count := min((len(memory)-buckets*bucketBytes)/entryBytes, math.MaxInt32)
	if count < 2 || unsafe.Sizeof(*new(V))%8 != 0 {
		panic("a table has too little memory, or a value that is not whole words")
	}
	return &Table[V]{
		buckets: search.Carve[bucket](&memory, buckets),
		entries: search.Carve[entry[V]](&memory, count),
		mask:    1<<bits.Len(uint(count)) - 1,
	}
}

func words[V any](value *V) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(value)), unsafe.Sizeof(*value)/8)
}

// read copies out the value, and reports whether it is whole and the key's.
func (e *entry[V]) read(key uint64, value *V) bool {
	version, from, to := e.version.Load(), words(&e.value), words(value)
	for i := range to {
		to[i] = atomic.LoadUint64(&from[i])
	}
	return version > 0 && version%2 == 0 && e.key.Load() == key && e.version.Load() == version
}

func (t *Table[V]) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

// find returns the key's entry, or nil.
func (t *Table[V]) find(key uint64) *entry[V] {
	b := t.bucket(key)
	for i := range b {
		if slot := b[i].Load(); slot != 0 && slot^uint32(key) <= t.mask {
			if e := &t.entries[slot&t.mask]; e.key.Load() == key {
				return e
			}
		}
	}
	return nil
}

// Get copies out the key's value, and reports whether there is one. If not, it may
// still have changed the value.
func (t *Table[V]) Get(key uint64, value *V) bool {
	e := t.find(key)
	if e == nil {
		return false
	}
	if life := e.life.Load(); life>>8 != life&0xff {
		e.life.Store(life>>8<<8 | life>>8)
	}
	return e.read(key, value)
}

// Put sets the key's value. The higher its worth, the longer it lasts unused.
func (t *Table[V]) Put(key uint64, value *V, worth uint8) {
	var index uint32
	e := t.find(key)
	if e == nil {
		index = t.vacate()
		e = &t.entries[index]
	}
	version := e.version.Load()
	if version%2 != 0 || !e.version.CompareAndSwap(version, version+1) {
		return
	}
	e.key.Store(key)
	e.life.Store(uint32(worth)<<8 | uint32(worth))
	to := words(&e.value)
	for i, word := range words(value) {
		if atomic.LoadUint64(&to[i]) != word { // a store is far slower
			atomic.StoreUint64(&to[i], word)
		}
	}
	e.version.Store(version + 2)
	if index != 0 {
		t.link(key, index)
	}
}

// link gives an entry a free slot, or else that of the bucket's least worthy entry.
func (t *Table[V]) link(key uint64, index uint32) {
	b, slot := t.bucket(key), uint32(key)&^t.mask|index
	for i := range b {
		if b[i].Load() == 0 && b[i].CompareAndSwap(0, slot) {
			return
		}
	}
	victim, least := 0, uint32(math.MaxUint32)
	for i := range b {
		if life := t.entries[b[i].Load()&t.mask].life.Load(); life < least {
			victim, least = i, life
		}
	}
	b[victim].Store(slot)
}

func (t *Table[V]) vacate() uint32 {
	for usable := uint64(len(t.entries) - 1); ; {
		hand := t.hand.Add(1)
		if hand <= usable {
			return uint32(hand)
		}
		index := uint32((hand-1)%usable + 1)
		e := &t.entries[index]
		if life := e.life.Load(); life&0xff > 0 {
			e.life.CompareAndSwap(life, life-1)
			continue
		}
		b := t.bucket(e.key.Load())
		for i := range b {
			if slot := b[i].Load(); slot&t.mask == index {
				b[i].CompareAndSwap(slot, 0)
			}
		}
		return index
	}
}

// All yields every value, which lasts until the next. Other threads may be using the table.
func (t *Table[V]) All() iter.Seq[*V] {
	return func(yield func(*V) bool) {
		var value V
		for i := range min(t.hand.Load(), uint64(len(t.entries)-1)) {
			if e := &t.entries[i+1]; e.read(e.key.Load(), &value) && !yield(&value) {
				return
			}
		}
	}
}
