package core

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"bitply/search"
)

func key(i int) uint64 { return search.ZobristKey("test", i) }

func put(t *Table[int], i int, worth uint8) {
	t.Put(key(i), &i, worth)
}

// kept counts the numbers in a range that the table has, and checks their values.
func kept(t *testing.T, table *Table[int], from, to int) (count int) {
	for i := from; i < to; i++ {
		if value := 0; table.Get(key(i), &value) {
			if count++; value != i {
				t.Errorf("%d has the value %d", i, value)
			}
		}
	}
	return count
}

// A few entries are lost to full buckets.
func TestFullTableIsReplacedEntryByEntry(t *testing.T) {
	table, capacity := NewTable[int](make([]byte, 32*1000)), 999
	for i := range 5000 {
		put(table, i, 0)
		if i%250 == 0 {
			if got := kept(t, table, 0, i+1); got > capacity || 100*got < 99*min(i+1, capacity) || 100*kept(t, table, max(i-900, 0), i+1) < 99*min(i+1, 901) {
				t.Fatalf("%d entries after %d", got, i+1)
			}
		}
	}
}

func TestCostlyEntriesLastLongerButAgeOut(t *testing.T) {
	for _, c := range []struct{ later, want int }{{5000, 100}, {20_000, 0}} {
		table := NewTable[int](make([]byte, 32*1000))
		for i := range 100 + c.later {
			if i < 100 {
				put(table, i, 10)
			} else {
				put(table, i, 0)
			}
		}
		if got := kept(t, table, 0, 100); got != c.want {
			t.Errorf("%d costly entries outlast %d cheap ones, want %d", got, c.later, c.want)
		}
	}
}

func TestEntryInUseIsKept(t *testing.T) {
	table := NewTable[int](make([]byte, 32*100))
	put(table, 0, 1)
	for i := 1; i < 2000; i++ {
		if put(table, i, 0); kept(t, table, 0, 1) != 1 {
			t.Fatalf("lost after %d others", i)
		}
	}
}

// The table is so small that threads are always writing and replacing the same entries.
func TestThreadsReadOnlyWholeValues(t *testing.T) {
	type value [32]uint64
	table := NewTable[value](make([]byte, 4<<10))
	var hits atomic.Int64
	var threads sync.WaitGroup
	for thread := range 8 {
		threads.Go(func() {
			for round := range 20_000 {
				var v value
				k := key(round * (thread + 1) % 23)
				if table.Get(k, &v) {
					if hits.Add(1); v[0] != k || slices.Min(v[1:]) != slices.Max(v[1:]) {
						t.Errorf("%x has the value %x", k, v)
						return
					}
				}
				for i := range v {
					v[i] = uint64(round<<3 | thread)
				}
				v[0] = k
				table.Put(k, &v, uint8(round%3))
			}
		})
	}
	threads.Wait()
	if held := len(slices.Collect(table.All())); hits.Load() == 0 || held != len(table.entries)-1 {
		t.Errorf("%d hits, and %d values are held", hits.Load(), held)
	}
}
