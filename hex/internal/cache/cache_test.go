package cache

import (
	"sync"
	"testing"

	"bitply/search"
)

func key(i int) uint64 { return search.ZobristKey("test", i) }

func put(t *Table[int], i int, worth uint8) {
	t.Update(key(i), func(value *int, _ bool) uint8 { *value = i; return worth })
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

func TestFullTableIsReplacedEntryByEntry(t *testing.T) {
	table, capacity := New[int](make([]byte, 26*1000)), 999
	for i := range 5000 {
		put(table, i, 0)
		if i%250 == 0 {
			if got := kept(t, table, 0, i+1); got != min(i+1, capacity) || kept(t, table, max(i-900, 0), i+1) != min(i+1, 901) {
				t.Fatalf("%d entries after %d", got, i+1)
			}
		}
	}
}

func TestCostlyEntriesLastLongerButAgeOut(t *testing.T) {
	for _, c := range []struct{ later, want int }{{5000, 100}, {20_000, 0}} {
		table := New[int](make([]byte, 26*1000))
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
	table := New[int](make([]byte, 26*100))
	put(table, 0, 1)
	for i := 1; i < 2000; i++ {
		if put(table, i, 0); kept(t, table, 0, 1) != 1 {
			t.Fatalf("lost after %d others", i)
		}
	}
}

func TestThreadsShareATable(t *testing.T) {
	table := New[int](make([]byte, 1<<20))
	var threads sync.WaitGroup
	for range 8 {
		threads.Go(func() {
			for i := range 2000 {
				table.Update(key(i), func(value *int, _ bool) uint8 { *value++; return 1 })
			}
		})
	}
	threads.Wait()
	total := 0
	for value := range table.All() {
		total += *value
	}
	if total != 8*2000 {
		t.Errorf("%d updates", total)
	}
}
