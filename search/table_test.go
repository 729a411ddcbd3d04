package search

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
)

func entryFor(key uint64) entry {
	return newEntry(Score(int16(key))/2, Move(key>>16), int(key>>24&63), exact, 0)
}

// The buckets are on the heap here, where the race detector can see them.
func TestContendedTableReturnsOnlyWholeEntries(t *testing.T) {
	tt := &table{buckets: make([]bucket, 1)}
	var threads sync.WaitGroup
	var hits atomic.Int64
	for thread := range 4 {
		threads.Go(func() {
			random := rand.New(rand.NewPCG(uint64(thread), 0))
			for range 100_000 {
				key := graphKeys[random.IntN(16)]
				if e := tt.probe(key); e == 0 {
					tt.store(key, entryFor(key))
				} else if hits.Add(1); e != entryFor(key) {
					t.Errorf("key %x gave another key's entry", key)
					return
				}
			}
		})
	}
	if threads.Wait(); hits.Load() == 0 {
		t.Error("no probe hit")
	}
}

func TestTornEntryIsAMiss(t *testing.T) {
	tt, key := &table{buckets: make([]bucket, 1)}, graphKeys[0]
	tt.store(key, entryFor(key))
	tt.buckets[0][0].data.Store(uint64(entryFor(graphKeys[1])))
	if e := tt.probe(key); e != 0 {
		t.Errorf("got %x", e)
	}
}

func TestEntryKeepsItsFields(t *testing.T) {
	e := newEntry(Loss(7), NoMove, MaxPly, atMost, 255)
	if e.score() != Loss(7) || e.move() != NoMove || e.depth() != MaxPly || e.bound() != atMost || e.age() != 255 {
		t.Errorf("got %x", e)
	}
}

// An operation is a probe and a store in each thread. The small table makes
// threads fight over cache lines; the large one misses the cache.
func BenchmarkTable(b *testing.B) {
	for _, kb := range []int{16, 64 << 10} {
		for threads := 1; threads <= 2; threads++ {
			b.Run(fmt.Sprintf("kb=%d/threads=%d", kb, threads), func(b *testing.B) {
				s := newSearcher(b, Options{HashKB: kb})
				s.Clear()
				b.ResetTimer()
				var group sync.WaitGroup
				for thread := range threads {
					group.Go(func() {
						key := graphKeys[thread]
						for range b.N {
							if key = key*6364136223846793005 + 1; s.table.probe(key) == 0 {
								s.table.store(key, entryFor(key))
							}
						}
					})
				}
				group.Wait()
			})
		}
	}
}
