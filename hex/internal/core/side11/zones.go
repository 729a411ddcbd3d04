package side11

import (
	"bitply/hex/rules"
)

// recentZones is how many are kept for each player. Older ones seldom match, and every
// H-search reads them all.
const recentZones = 2048

// zones holds one thread's copies of the latest zones on one size of board.
type zones struct {
	inbox  chan zone // from other threads
	size   rules.Size
	recent [2]zoneRing // by winner
}

type zoneRing struct {
	zones []zone
	cells []set // of each, which is all that most look-ups read
	added int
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
	if oldest := r.added % recentZones; r.added < recentZones {
		r.zones, r.cells = append(r.zones, *z), append(r.cells, z.cells)
	} else {
		r.zones[oldest], r.cells[oldest] = *z, z.cells
	}
	r.added++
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
