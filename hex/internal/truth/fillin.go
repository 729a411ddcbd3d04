package truth

import "slices"

// dead reports whether, however a ring is filled, a stone inside it joins nothing new.
func dead(ring [6]Mark) bool {
	if i := slices.Index(ring[:], Empty); i >= 0 {
		black, white := ring, ring
		black[i], white[i] = Black, White
		return dead(black) && dead(white)
	}
	changes := 0
	for i := range ring {
		if ring[i] != ring[(i+1)%6] {
			changes++
		}
	}
	return changes <= 2
}

func (a *Array) ring(p Point) (ring [6]Mark) {
	for i, beside := range p.Around() {
		ring[i] = a.Get(beside)
	}
	return ring
}

// Kills reports whether a stone on an empty neighbour would make a point dead.
func (a *Array) Kills(colour Mark, neighbour, p Point) bool {
	ring, around := a.ring(p), p.Around()
	ring[slices.Index(around[:], neighbour)] = colour
	return a.Get(neighbour) == Empty && dead(ring)
}

// FillIn fills dead cells, captured pairs and pockets, as package board describes. It
// looks first at the changed points, and always at the first by rows, since the order
// decides the colours.
func (a *Array) FillIn(changed []Point) {
	put := func(p Point, colour Mark) {
		around := p.Around()
		a.At[p.X][p.Y], changed = colour, append(changed, around[:]...)
	}
	for {
		for len(changed) > 0 {
			p := slices.MinFunc(changed, func(p, q Point) int { return 100*(p.Y-q.Y) + p.X - q.X })
			if changed = slices.DeleteFunc(changed, func(q Point) bool { return q == p }); a.Get(p) == Empty {
				a.fillAt(p, put)
			}
		}
		for colour := Black; colour <= White; colour++ {
			first, last := a.Reach(a.Edge(colour, 0), colour, Empty), a.Reach(a.Edge(colour, 1), colour, Empty)
			for p := range a.Points() {
				if a.Get(p) == Empty && !(first[p.X][p.Y] && last[p.X][p.Y]) {
					put(p, Black+White-colour)
				}
			}
		}
		if len(changed) == 0 {
			return
		}
	}
}

func (a *Array) fillAt(p Point, put func(Point, Mark)) {
	if ring := a.ring(p); dead(ring) {
		var count [3]int
		for _, mark := range ring {
			count[mark]++
		}
		if count[White] > count[Black] {
			put(p, White)
		} else {
			put(p, Black)
		}
		return
	}
	for colour := Black; colour <= White; colour++ {
		for _, partner := range p.Around() {
			if a.Kills(colour, partner, p) && a.Kills(colour, p, partner) {
				put(p, colour)
				put(partner, colour)
				return
			}
		}
	}
}
