package side11

import (
	"unsafe"

	"bitply/hex/rules"
	"bitply/search"
)

// A thread wants a zone for each player and each bytesPerZone of its share of the memory.
// More would shorten only the longest proofs, and every H-search reads them all.
const fewestZones, mostZones, bytesPerZone = 2048, 16384, 8 << 10

// zones holds one thread's copies of recent zones on one size of board.
type zones struct {
	inbox  chan zone // from other threads
	size   rules.Size
	recent [2]zoneRing // by winner
}

// zoneRing replaces zones by the CLOCK algorithm.
type zoneRing struct {
	zones []zone
	cells []set  // of each, which is all that most look-ups read
	used  []bool // since the hand last passed
	hand  int
}

// newZones takes from memory at most a quarter of a thread's share.
func newZones(memory *[]byte, share int) zones {
	const bytesEach = int(unsafe.Sizeof(zone{}) + unsafe.Sizeof(set{}) + 1)
	var zs zones
	count := min(max(share/bytesPerZone, fewestZones), mostZones, share/4/len(zs.recent)/bytesEach)
	count -= count % 8 // so that what follows is aligned
	for i := range zs.recent {
		zs.recent[i] = zoneRing{zones: search.Carve[zone](memory, count)[:0], cells: search.Carve[set](memory, count)[:0], used: search.Carve[bool](memory, count)[:0]}
	}
	return zs
}

// prepare takes in what other threads have found.
func (zs *zones) prepare(size rules.Size) {
	if size != zs.size {
		// The inbox must not be written, since other threads read it.
		zs.size = size
		for i, r := range zs.recent {
			zs.recent[i] = zoneRing{zones: r.zones[:0], cells: r.cells[:0], used: r.used[:0]}
		}
	}
	for range len(zs.inbox) {
		z := <-zs.inbox
		zs.add(&z)
	}
}

// add reports whether the zone is new.
func (zs *zones) add(z *zone) bool {
	r := &zs.recent[z.winner]
	if z.size != zs.size || cap(r.zones) == 0 {
		return false
	}
	for i, cells := range r.cells {
		if cells == z.cells && r.zones[i] == *z {
			return false
		}
	}
	if len(r.zones) < cap(r.zones) {
		r.zones, r.cells, r.used = append(r.zones, *z), append(r.cells, z.cells), append(r.used, false)
		return true
	}
	for ; r.used[r.hand]; r.hand = (r.hand + 1) % len(r.zones) {
		r.used[r.hand] = false
	}
	r.zones[r.hand], r.cells[r.hand], r.hand = *z, z.cells, (r.hand+1)%len(r.zones)
	return true
}

// share gives a proof's new zones to every thread that has room for them.
func (t *Thread) share(p *Proof) {
	var buffer [4]zone
	for _, z := range zonesOf(p, buffer[:0]) {
		if !t.zones.add(&z) {
			continue
		}
		for _, other := range t.solver.Threads {
			if other != t {
				select {
				case other.zones.inbox <- z:
				default:
				}
			}
		}
	}
}
