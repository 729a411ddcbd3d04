package side11

import (
	"bitply/hex/rules"
)

// Points are cell numbers, or firstAnchor plus an anchor's number. Anchors 0 and
// 1 are the edges, with the stones that touch them.
const (
	firstAnchor = capacity
	maxAnchors  = maxGroups
	edgeAnchors = 2
	points      = 1 << (7 + maxGroups/64) // a power of two above every point
)

// Limits on what is kept, smallest first. Higher ones prove more at each position,
// but no longer make the 8x8 openings quicker to solve.
const (
	softFulls, maxFulls = 6, 12  // between two points; past the first, only those that avoid a cell of all the others
	softSemis, maxSemis = 16, 24 // likewise, since only those bring a full connection nearer
	maxCombined         = 4      // semis in one use of the OR rule
	groupReach          = 24     // cells in a carrier that does not end at an edge
)

// maxQueued ends a build that meets a lattice of bridged stones, whose chains are
// countless. Without it one on 19x19 takes half a minute.
const maxQueued = 1 << 16

// pair holds the connections between an anchor and a point.
type pair struct {
	fulls, semis uint8
	// These hold the cells that are in every full connection, and in every semi.
	fullMeet, semiMeet set
	full               [maxFulls]set
	semi               [maxSemis]set
}

// pending is a connection that waits its turn, in a list with others of its size.
type pending struct {
	carrier       set
	next          int32
	anchor, point index
	key           index
}

// Keys that are no cell. Only the edges' key matters, so most are not kept.
const noKey, anyKey = points - 1, points - 2

// Builder finds one player's virtual connections by H-search. It is reused, and is not for
// two threads.
//
// A full connection joins two points even if the opponent moves first, using only
// the empty cells of its carrier. A semi connection needs the first move, at its
// key. The AND rule chains two connections with disjoint carriers; the OR rule
// makes a full connection of semis whose carriers have no cell in common.
//
// One end of every connection kept here is an anchor: an edge, or a group of the
// player's stones. Between two empty cells only adjacency and the bridge are used.
// That loses little, since a longer link can be built outwards from the anchor a
// step at a time, and it leaves a small part of the pairs to look at.
type Builder struct {
	// Threat tells of the connections between the two edges.
	Threat Threat
	// Templates are the edge templates to start from; nil means the built-in ones.
	Templates *Templates

	empty   set
	anchors int
	toMove  bool
	done    bool

	touched   [maxAnchors]set                    // by anchor: its stones and its liberties
	fullCells [maxAnchors]set                    // by anchor: the cells it has a full connection to
	fullsAt   [firstAnchor + maxAnchors]groupSet // by point: the anchors with a full connection to it
	semisAt   [maxAnchors]groupSet               // by anchor: the anchors with a semi connection to it
	slots     [maxAnchors][points]uint16         // index into pairs; pairs[0] stays empty
	pairs     []pair
	queue     []pending
	bySize    [capacity]int32            // the head of each size's list; queue[0] is not used
	useful    [maxCombined][maxSemis]set // for each level of combine
	edgeSemis []set                      // the carriers that narrowed Threat.MustPlay
}

// Threat is [core.Threat] in sets of this width.
type Threat struct {
	Semi, Full        bool
	Key               int
	Carrier, MustPlay set
}

// Build finds the player's connections on a board that nobody has won. It stops
// as soon as they prove that the player wins.
func (b *Builder) Build(position *Board, player rules.Player) {
	b.reset(position, player)
	b.drain()
}

func (b *Builder) drain() {
	// Sizes never fall from a connection to those made of it, so a connection is
	// taken only after all that could make it redundant.
	for size := range b.bySize {
		for b.bySize[size] != 0 && !b.done {
			c := b.queue[b.bySize[size]]
			b.bySize[size] = c.next
			switch anchor, point := int(c.anchor), int(c.point); {
			case point == firstAnchor+1 && anchor == 0:
				b.takeWinning(c.carrier, c.key)
			case c.key == noKey:
				b.takeFull(anchor, point, c.carrier)
			default:
				b.takeSemi(anchor, point, c.carrier)
			}
		}
	}
}

func (b *Builder) reset(position *Board, player rules.Player) {
	b.empty, b.toMove, b.done, b.anchors = position.Empty, position.Turn == player, false, 0
	b.Threat = Threat{MustPlay: position.Empty}
	b.pairs, b.queue, b.edgeSemis = append(b.pairs[:0], pair{}), append(b.queue[:0], pending{}), b.edgeSemis[:0]
	clear(b.bySize[:])
	clear(b.fullsAt[:])

	var anchorOf [capacity]uint8
	stones := position.Stones[player]
	addAnchor := func(group, touching set) {
		a := b.anchors
		b.anchors, stones = a+1, stones.AndNot(group)
		b.touched[a], b.fullCells[a], b.semisAt[a] = group.HexGrow().Or(touching).And(b.empty).Or(group), set{}, noGroups
		clear(b.slots[a][:])
		for cell := range group.Cells() {
			anchorOf[cell&cellMask] = uint8(a)
		}
		for cell := range b.touched[a].And(b.empty).Cells() {
			b.push(a, cell, set{}, noKey)
		}
	}
	first, last := Edges(position.Size, player)
	addAnchor(first.HexFlood(stones), first)
	addAnchor(last.HexFlood(stones), last)
	for !stones.Empty() {
		addAnchor(only(stones.First()).HexFlood(stones), set{})
	}

	templates := b.Templates
	if templates == nil {
		templates = builtIn
	}
	for _, t := range templates.placed(position.Size, player) {
		switch carrier := t.carrier.And(b.empty); {
		case t.carrier.With(t.cell).Meets(position.Stones[player.Other()]):
		case b.empty.Has(t.cell):
			b.offer(t.edge, t.cell, carrier, noKey)
		case int(anchorOf[t.cell]) != t.edge:
			b.offer(t.edge, firstAnchor+int(anchorOf[t.cell]), carrier, noKey)
		}
	}
}

func (b *Builder) pair(anchor, point int) *pair {
	return &b.pairs[b.slots[anchor&(maxAnchors-1)][point&(points-1)]]
}

// open returns the pair for writing. It may move the others.
func (b *Builder) open(anchor, point int) *pair {
	if b.slots[anchor][point] == 0 {
		slot := len(b.pairs)
		if slot < cap(b.pairs) {
			b.pairs = b.pairs[:slot+1]
		} else {
			b.pairs = append(b.pairs, pair{})
		}
		b.pairs[slot].fulls, b.pairs[slot].semis, b.pairs[slot].semiMeet, b.pairs[slot].fullMeet = 0, 0, b.empty, b.empty
		if b.slots[anchor][point] = uint16(slot); point >= firstAnchor {
			b.slots[point-firstAnchor][firstAnchor+anchor] = uint16(slot)
		}
	}
	return b.pair(anchor, point)
}

func anyWithin(carriers []set, carrier set) bool {
	for i := range carriers {
		if carriers[i].Within(carrier) {
			return true
		}
	}
	return false
}

// covers reports whether the full connections leave no use for one with this carrier.
func (p *pair) covers(carrier set) bool {
	if p.fulls >= softFulls {
		return p.fulls == maxFulls || p.fullMeet.Within(carrier)
	}
	return anyWithin(p.full[:p.fulls], carrier)
}

// wants reports whether a connection would add to the pair.
func (p *pair) wants(carrier set, key index) bool {
	if p.covers(carrier) {
		return false
	}
	if key == noKey {
		return true
	}
	if p.semis >= softSemis {
		return p.semis < maxSemis && !p.semiMeet.Within(carrier)
	}
	return !anyWithin(p.semi[:p.semis], carrier)
}

// offer queues a connection, unless it is already of no use.
func (b *Builder) offer(anchor, point int, carrier set, key index) {
	if point >= firstAnchor && point-firstAnchor < anchor {
		anchor, point = point-firstAnchor, firstAnchor+anchor
	}
	if b.pair(anchor, point).wants(carrier, key) {
		b.push(anchor, point, carrier, key)
	}
}

func (b *Builder) push(anchor, point int, carrier set, key index) {
	size := carrier.Count() & cellMask
	if anchor >= edgeAnchors && size > groupReach || len(b.queue) == maxQueued {
		return
	}
	b.queue = append(b.queue, pending{carrier, b.bySize[size], index(anchor), index(point), key})
	b.bySize[size] = int32(len(b.queue) - 1)
}

// takeWinning takes a connection between the edges.
func (b *Builder) takeWinning(carrier set, key index) {
	t := &b.Threat
	switch {
	case key == noKey:
		*t, b.done = Threat{Semi: true, Full: true, Key: carrier.First(), Carrier: carrier}, true
	case b.toMove:
		*t, b.done = Threat{Semi: true, Key: int(key), Carrier: carrier}, true
	case !t.Semi || !t.MustPlay.Within(carrier):
		if !t.Semi {
			t.Semi, t.Key = true, int(key)
		}
		t.MustPlay, b.edgeSemis = t.MustPlay.And(carrier), append(b.edgeSemis, carrier)
		t.Carrier = needed(b.edgeSemis, b.empty.AndNot(t.MustPlay))
		t.Full = t.MustPlay.Empty()
		b.done = t.Full
	}
}

// needed returns the union of some of the carriers, at least one, that have no
// cell of excluded in common. All of them together must have none. It drops the
// later ones first.
func needed(carriers []set, excluded set) (union set) {
	var dropped set
	for i := len(carriers) - 1; i >= 0; i-- {
		meet, others := excluded, false
		for k, c := range carriers {
			if k != i && !dropped.Has(k) {
				meet, others = meet.And(c), true
			}
		}
		if others && meet.Empty() {
			dropped = dropped.With(i)
		} else {
			union = union.Or(carriers[i])
		}
	}
	return union
}
