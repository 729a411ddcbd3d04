package side11

// match is a zone fitted to the position of an H-search. Where stones do not join the cells
// that the zone needs joined, the search's full connections stand in, and one key may too.
type match struct {
	b       *Builder
	ends    [2]int // points; the first is an anchor
	carrier set
	keyed   bool
}

func (m *match) key() index {
	if m.keyed {
		return anyKey
	}
	return noKey
}

// addZones goes on with a build, from the connections that zones give. They have no
// Threat.Key, so the player must not be the mover.
func (b *Builder) addZones(r *zoneRing, opponent set) {
	if b.done {
		return
	}
	for i, cells := range r.cells {
		if cells.Meets(opponent) {
			continue
		}
		if m, fits := b.fit(&r.zones[i]); fits {
			queued := len(b.queue)
			b.offer(m.ends[0]-firstAnchor, m.ends[1], m.carrier, m.key())
			r.used[i] = r.used[i] || len(b.queue) > queued
		}
	}
	b.drain()
}

// fit matches a zone that holds no stone of the opponent's.
func (b *Builder) fit(z *zone) (m match, fits bool) {
	m = match{b: b, carrier: z.cells.And(b.empty)}
	for i, cells := range z.joins[:z.count] {
		isEnd, anchor, touches := i < len(m.ends), 0, true
		if isEnd && z.edges[i] != noEdge {
			anchor = z.edges[i]
		} else {
			anchor, touches = b.touchingMost(cells)
		}
		point := firstAnchor + anchor
		if touches {
			fits = m.tie(cells, anchor)
		} else if hubs := b.hubs(cells); isEnd {
			hubs = hubs.AndNot(m.carrier)
			point, fits = hubs.First(), !hubs.Empty()
		} else if fits = !hubs.Empty() && !m.keyed; fits {
			m.carrier, m.keyed = m.carrier.With(hubs.First()), true
		}
		if !fits {
			return m, false
		} else if isEnd {
			m.ends[i] = point
		}
	}
	high, low := max(m.ends[0], m.ends[1]), min(m.ends[0], m.ends[1])
	m.ends = [2]int{high, low}
	return m, high != low && high >= firstAnchor && (low >= firstAnchor || !m.carrier.Has(low))
}

func (b *Builder) touchingMost(cells set) (anchor int, touches bool) {
	most := 0
	for a, touched := range b.touched[:b.anchors] {
		if count := touched.And(cells).Count(); count > most {
			anchor, most = a, count
		}
	}
	return anchor, most > 0
}

// hubs returns the empty cells where one stone would join all of some cells.
func (b *Builder) hubs(cells set) set {
	hubs := b.empty
	for ; !cells.Empty() && !hubs.Empty(); cells = cells.Rest() {
		cell := cells.First() & cellMask
		near := Neighbours[cell].With(cell)
		for _, touched := range b.touched[:b.anchors] {
			if touched.Has(cell) {
				near = near.Or(touched)
			}
		}
		hubs = hubs.And(near)
	}
	return hubs
}

// tie joins the cells to an anchor: through other anchors, then one by one, or else by the key.
func (m *match) tie(cells set, anchor int) bool {
	b, tied := m.b, noGroups.With(anchor)
	cells = cells.AndNot(b.touched[anchor])
	for before := noGroups; before != tied && !cells.Empty(); {
		before = tied
		for a, touched := range b.touched[:b.anchors] {
			if touched.Meets(cells) && m.link(tied, firstAnchor+a) {
				tied, cells = tied.With(a), cells.AndNot(touched)
			}
		}
	}
	singly, rest := *m, cells
	for !rest.Empty() && singly.link(tied, rest.First()) {
		rest = rest.Rest()
	}
	if rest.Empty() {
		*m = singly
		return true
	} else if m.keyed {
		return false
	}
	for key := range b.hubs(cells).Cells() {
		if m.link(tied, key) {
			m.carrier, m.keyed = m.carrier.With(key), true
			return true
		}
	}
	return false
}

// link adds the smallest full connection from one of the anchors to a point that lies
// outside the carrier so far.
func (m *match) link(anchors groupSet, point int) (found bool) {
	var smallest set
	for ; !anchors.Empty(); anchors = anchors.Rest() {
		p := m.b.pair(anchors.First(), point)
		for _, c := range p.full[:p.fulls] {
			if !c.Meets(m.carrier) && (!found || c.Count() < smallest.Count()) {
				smallest, found = c, true
			}
		}
	}
	m.carrier = m.carrier.Or(smallest)
	return found
}
