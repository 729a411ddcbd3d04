package search

import (
	"math/bits"
	"sync/atomic"
	"unsafe"
)

// bound says how an entry's score relates to the true one.
type bound uint8

const (
	noBound bound = iota // only the move is of use
	atLeast
	atMost
	exact = atLeast | atMost
)

// entry is what the table knows about a position:
//
//	bit 48 set | 47-40 age | 39-32 bound | 31-24 depth | 23-16 move | 15-0 score
//
// Bit 48 tells an entry from an unused slot.
type entry uint64

func newEntry(score Score, move Move, depth int, b bound, age uint8) entry {
	return 1<<48 | entry(age)<<40 | entry(b)<<32 | entry(uint8(depth))<<24 | entry(move)<<16 | entry(uint16(score))
}

func (e entry) score() Score { return Score(int16(e)) }
func (e entry) move() Move   { return Move(e >> 16) }
func (e entry) depth() int   { return int(uint8(e >> 24)) }
func (e entry) bound() bound { return bound(e >> 32) }
func (e entry) age() uint8   { return uint8(e >> 40) }

// slot holds an entry and its key XOR that entry. Threads write the two words
// without a lock; a torn pair fails the XOR test and reads as a miss. All 64
// key bits are checked, because a false hit could become a false proof.
type slot struct{ check, data atomic.Uint64 }

// bucket is one cache line.
type bucket [4]slot

const bucketBytes = 64

var _ [bucketBytes]byte = [unsafe.Sizeof(bucket{})]byte{}

// table is the transposition table that all threads share.
type table struct {
	buckets []bucket
	age     uint8 // counts searches; changed only between them
}

func newTable(memory []byte) *table {
	adviseHugePages(memory)
	return &table{buckets: Carve[bucket](&memory, len(memory)/bucketBytes)}
}

func (t *table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

// probe returns the entry for key, or 0. It never writes.
func (t *table) probe(key uint64) entry {
	b := t.bucket(key)
	for i := range b {
		if data := b[i].data.Load(); b[i].check.Load()^data == key {
			return entry(data)
		}
	}
	return 0
}

// store replaces the key's own entry, or else the shallowest and oldest one.
func (t *table) store(key uint64, e entry) {
	b := t.bucket(key)
	victim, least := &b[0], 1<<30
	for i := range b {
		old := entry(b[i].data.Load())
		if b[i].check.Load()^uint64(old) == key {
			if old.bound() != noBound && old.age() == t.age && (e.bound() == noBound || old.depth() > e.depth()) && !e.score().Proved() {
				return
			}
			victim = &b[i]
			break
		}
		if worth := old.depth() + int(old>>48) - 4*int(t.age-old.age()); worth < least {
			victim, least = &b[i], worth
		}
	}
	victim.data.Store(uint64(e))
	victim.check.Store(key ^ uint64(e))
}
