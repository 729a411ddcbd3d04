package tree

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"bitply/bitboard"
)

// RankedMoves is how many moves an appraisal keeps in order. The rest are searched
// only when all those lose.
const RankedMoves = 16

// Appraisal is what the network, and perhaps connections, say of a position.
type Appraisal struct {
	Key    uint64
	Stones [2]bitboard.Set128
	// Moves holds a winning move if there is one. It is empty if Score is proved.
	Moves    bitboard.Set128
	Score    int16
	Surveyed bool
	Ranks    uint8
	// Ranked holds the likeliest moves in order, and Charges the depth that each costs.
	Ranked, Charges [RankedMoves]uint8
}

type record struct {
	Appraisal
	expansions atomic.Uint32
}

// Cache shares appraisals between threads, iterations and turns, without a lock.
// A record never changes once the index points to it. A full cache starts afresh.
type Cache struct {
	size    int
	current atomic.Pointer[generation]
}

type generation struct {
	records []record
	used    atomic.Uint32
	index   [][4]atomic.Uint32 // by key: record numbers, from 1
}

// NewCache returns a cache of about that many bytes.
func NewCache(bytes int) *Cache {
	c := &Cache{size: max(bytes/int(unsafe.Sizeof(record{})+16), 16)}
	c.current.Store(c.newGeneration())
	return c
}

func (c *Cache) newGeneration() *generation {
	return &generation{records: make([]record, c.size), index: make([][4]atomic.Uint32, c.size)}
}

// find returns the key's record if there is one, and the slot where it belongs.
func (g *generation) find(key uint64) (*record, *atomic.Uint32) {
	at, _ := bits.Mul64(key, uint64(len(g.index)))
	bucket := &g.index[at]
	for i := range bucket {
		if number := bucket[i].Load(); number == 0 {
			return nil, &bucket[i]
		} else if r := &g.records[number-1]; r.Key == key {
			return r, &bucket[i]
		}
	}
	return nil, &bucket[key%4]
}

func (c *Cache) get(key uint64) *record {
	r, _ := c.current.Load().find(key)
	return r
}

// Add keeps a copy of an appraisal, in place of any other for its position.
func (c *Cache) Add(a *Appraisal) { c.add(a) }

func (c *Cache) add(a *Appraisal) *record {
	for {
		g := c.current.Load()
		if number := g.used.Add(1); int(number) <= len(g.records) {
			g.records[number-1].Appraisal = *a
			_, slot := g.find(a.Key)
			slot.Store(number)
			return &g.records[number-1]
		}
		c.current.CompareAndSwap(g, c.newGeneration())
	}
}

// Including returns at most limit appraisals of positions that have at least these
// stones, the oldest and so the shallowest first. No search may be running.
func (c *Cache) Including(stones [2]bitboard.Set128, limit int) (found []*Appraisal) {
	g := c.current.Load()
	for i := 0; i < min(int(g.used.Load()), len(g.records)) && len(found) < limit; i++ {
		if r := &g.records[i]; stones[0].Within(r.Stones[0]) && stones[1].Within(r.Stones[1]) && c.get(r.Key) == r {
			found = append(found, &r.Appraisal)
		}
	}
	return found
}
