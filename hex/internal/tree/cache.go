package tree

import (
	"sync"

	"bitply/bitboard"
	"bitply/search"
)

// Appraisal is what one survey found. Unless Score is proved, Moves holds the
// moves worth trying, likeliest first.
type Appraisal struct {
	Key    uint64
	Stones [2]bitboard.Set128
	Score  search.Score
	Moves  []uint8
}

// maxCached keeps the cache to about 40 MB.
const maxCached = 200_000

// Cache shares appraisals between threads, iterations and turns. One lock will
// do, since a survey takes a thousand times as long as a look-up.
type Cache struct {
	mu    sync.Mutex
	byKey map[uint64]*Appraisal
}

func (c *Cache) get(key uint64) *Appraisal {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.byKey[key]
}

// Add keeps an appraisal, which must not change afterwards.
func (c *Cache) Add(a *Appraisal) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byKey == nil || len(c.byKey) >= maxCached {
		c.byKey = map[uint64]*Appraisal{}
	}
	c.byKey[a.Key] = a
}

// Including returns the appraisals of positions that have at least these stones.
func (c *Cache) Including(stones [2]bitboard.Set128) (found []*Appraisal) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, a := range c.byKey {
		if stones[0].Within(a.Stones[0]) && stones[1].Within(a.Stones[1]) {
			found = append(found, a)
		}
	}
	return found
}
