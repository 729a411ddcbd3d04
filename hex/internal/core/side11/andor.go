package side11

import (
	"bitply/hex/internal/core"
)

// bridge joins a cell to another through either of two cells between them.
type bridge struct{ to, left, right index }

// bridges lists each cell's bridges on the largest board, by rising cell. One that would
// leave the board leads to a number that is never empty.
var bridges = func() (all [capacity][core.Sides]bridge) {
	const nowhere = capacity - 1
	for from := range top[maxSide].Cells() {
		x, y := XY(from)
		for i, side := range [core.Sides]int{4, 3, 5, 2, 0, 1} {
			a, b := core.Steps[side], core.Steps[(side+1)%core.Sides]
			all[from][i] = bridge{nowhere, nowhere, nowhere}
			if toX, toY := x+a[0]+b[0], y+a[1]+b[1]; min(toX, toY) >= 0 && max(toX, toY) < maxSide {
				all[from][i] = bridge{index(At(toX, toY)), index(At(x+a[0], y+a[1])), index(At(x+b[0], y+b[1]))}
			}
		}
	}
	return all
}()

// takeFull keeps a full connection, and chains it with those kept before.
func (b *Builder) takeFull(anchor, point int, carrier set) {
	p := b.open(anchor, point)
	if !p.wants(carrier, noKey) {
		return
	}
	p.full[p.fulls], p.fullMeet = carrier, p.fullMeet.And(carrier)
	p.fulls++
	b.fullsAt[point] = b.fullsAt[point].With(anchor)
	if point >= firstAnchor {
		b.fullsAt[firstAnchor+anchor] = b.fullsAt[firstAnchor+anchor].With(point - firstAnchor)
		b.throughGroup(anchor, point-firstAnchor, carrier, noKey)
		b.throughGroup(point-firstAnchor, anchor, carrier, noKey)
		return
	}
	b.fullCells[anchor] = b.fullCells[anchor].With(point)
	b.throughCell(anchor, point, carrier)
	if anchor >= edgeAnchors {
		b.backThroughGroup(anchor, point, carrier)
	}
}

// throughCell makes semis whose key is the empty cell that a full connection reaches.
func (b *Builder) throughCell(anchor, cell int, carrier set) {
	keyed := carrier.With(cell)
	free := b.empty.AndNot(carrier)
	targets := free.AndNot(b.touched[anchor])
	for to := range Neighbours[cell&cellMask].And(targets).Cells() {
		b.offer(anchor, to, keyed, index(cell))
	}
	for _, bridge := range &bridges[cell&cellMask] {
		if !targets.Has(int(bridge.to)) {
			continue
		}
		if between := only(int(bridge.left)).With(int(bridge.right)); between.Within(free) {
			b.offer(anchor, int(bridge.to), keyed.Or(between), index(cell))
		}
	}
	for others := b.fullsAt[cell].Without(anchor); !others.Empty(); others = others.Rest() {
		other := others.First()
		p := b.pair(other, cell)
		b.chain(anchor, firstAnchor+other, keyed, p.full[:p.fulls], index(cell))
	}
}

// chain offers the union of carrier with each of some carriers that it does not meet.
func (b *Builder) chain(anchor, point int, carrier set, carriers []set, key index) {
	for _, c := range carriers {
		if !c.Meets(carrier) && (point >= firstAnchor || !c.Has(point)) {
			b.offer(anchor, point, carrier.Or(c), key)
		}
	}
}

// throughGroup extends a connection between two anchors by the middle one's full
// connections. Nothing is gained by going on through an edge.
func (b *Builder) throughGroup(anchor, middle int, carrier set, key index) {
	if middle < edgeAnchors {
		return
	}
	for cell := range b.fullCells[middle].AndNot(carrier).AndNot(b.touched[anchor]).Cells() {
		p := b.pair(middle, cell)
		b.chain(anchor, cell, carrier, p.full[:p.fulls], key)
	}
	// A semi to another anchor is found through its key instead.
	for others := b.fullsAt[firstAnchor+middle].Without(anchor); !others.Empty() && key == noKey; others = others.Rest() {
		point := firstAnchor + others.First()
		p := b.pair(middle, point)
		b.chain(anchor, point, carrier, p.full[:p.fulls], noKey)
	}
}

// backThroughGroup is throughGroup for a new connection on the group's far side.
func (b *Builder) backThroughGroup(middle, cell int, carrier set) {
	for anchors := b.fullsAt[firstAnchor+middle].Or(b.semisAt[middle]); !anchors.Empty(); anchors = anchors.Rest() {
		if anchor := anchors.First(); !b.touched[anchor].Has(cell) {
			p := b.pair(anchor, firstAnchor+middle)
			b.chain(anchor, cell, carrier, p.full[:p.fulls], noKey)
			b.chain(anchor, cell, carrier, p.semi[:p.semis], anyKey)
		}
	}
}

// takeSemi keeps a semi connection, and tries the OR rule with it.
func (b *Builder) takeSemi(anchor, point int, carrier set) {
	p := b.open(anchor, point)
	if !p.wants(carrier, anyKey) {
		return
	}
	if p.semiMeet = p.semiMeet.And(carrier); p.semiMeet.Empty() {
		b.combine(anchor, point, p, p.semi[:p.semis], carrier, carrier, maxCombined-1)
	}
	p.semi[p.semis] = carrier
	p.semis++
	if other := point - firstAnchor; other >= 0 {
		b.semisAt[anchor] = b.semisAt[anchor].With(other)
		b.semisAt[other] = b.semisAt[other].With(anchor)
		b.throughGroup(anchor, other, carrier, anyKey)
		b.throughGroup(other, anchor, carrier, anyKey)
	}
}

// combine offers a full connection for each choice of up to room more semis that
// leaves no cell in common.
func (b *Builder) combine(anchor, point int, p *pair, semis []set, meet, union set, room int) {
	// A semi that is of no use here is of none with more, so the next level sees only the rest.
	useful, common := b.useful[room][:0], meet
	for _, semi := range semis {
		narrowed, grown := meet.And(semi), union.Or(semi)
		switch {
		case narrowed == meet || p.covers(grown):
		case narrowed.Empty():
			b.push(anchor, point, grown, noKey)
		default:
			if common = common.And(semi); common.Empty() && room > 2 {
				b.combine(anchor, point, p, useful, narrowed, grown, room-1)
			} else if common.Empty() {
				for _, last := range useful {
					if !last.Meets(narrowed) && !p.covers(grown.Or(last)) {
						b.push(anchor, point, grown.Or(last), noKey)
					}
				}
			}
			useful = append(useful, semi)
		}
	}
}
