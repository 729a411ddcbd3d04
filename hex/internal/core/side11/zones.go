package side11

import (
	"bitply/hex/rules"
)

// A thread keeps a zone for each player and each bytesPerZone of its share of the table.
// More would shorten only the longest proofs, and every H-search reads them all.
const fewestZones, mostZones, bytesPerZone = 2048, 16384, 8 << 10

// zones holds one thread's copies of recent zones on one size of board.
type zones struct {
	memory int       // the thread's share of the table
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

// prepare takes in what other threads have found.
func (zs *zones) prepare(size rules.Size) {
	if size != zs.size {
		// The inbox must not be written, since other threads read it.
		zs.size, zs.recent = size, [2]zoneRing{}
	}
	for range len(zs.inbox) {
		z := <-zs.inbox
		zs.add(&z)
	}
}

// add reports whether the zone is new.
func (zs *zones) add(z *zone) bool {
	if z.size != zs.size {
		return false
	}
	r := &zs.recent[z.winner]
	for i, cells := range r.cells {
		if cells == z.cells && r.zones[i] == *z {
			return false
		}
	}
	if len(r.zones) < min(max(zs.memory/bytesPerZone, fewestZones), mostZones) {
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
