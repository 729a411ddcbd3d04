package vc

import "math/bits"

// Anchors returns the number of anchors.
func (b *Builder) Anchors() int { return b.anchors }

// Links calls visit for every anchor and point with a full connection, and every
// two anchors with only a semi, giving the size of the smallest carrier.
func (b *Builder) Links(visit func(anchor, point, size int, full bool)) {
	for a := range b.anchors {
		for cell := range b.fullCells[a].Cells() {
			visit(a, cell, b.pair(a, cell).full[0].Count(), true)
		}
		for others := (b.fullsAt[FirstAnchor+a] | b.semisAt[a]) >> a << a; others != 0; others &= others - 1 {
			point := FirstAnchor + bits.TrailingZeros64(others)
			if p := b.pair(a, point); p.fulls > 0 {
				visit(a, point, p.full[0].Count(), true)
			} else {
				visit(a, point, p.semi[0].Count(), false)
			}
		}
	}
}

// Bridges appends, as far as there is room, the full connections between anchors
// that need only two cells.
func (b *Builder) Bridges(bridges []Bridge) []Bridge {
	for a := range b.anchors {
		for others := b.fullsAt[FirstAnchor+a] >> a << a; others != 0 && len(bridges) < cap(bridges); others &= others - 1 {
			point := FirstAnchor + bits.TrailingZeros64(others)
			if carrier := b.pair(a, point).full[0]; carrier.Count() == 2 {
				bridges = append(bridges, Bridge{point, carrier})
			}
		}
	}
	return bridges
}
