package side11

import (
	"cmp"
	"math"
	"slices"
)

// These were tuned by the time to solve 8x8 positions.
const (
	sureLogit   = 2  // a mover who is rated so high is taken to be winning
	surestLogit = 12 // beyond this the network's value says nothing of the work
	fewMoves    = 3  // so few of a loser's moves are not worth ranking

	// The logarithm of the work grows by so much for each empty cell, each unit of the
	// loser's value logit, and each nat by which the policy doubts a move.
	perCell, perLogit, perNat = 0.1, 0.3, 0.3
	// A doubted move keeps a handicap even after its own numbers are known.
	handicapPerNat = 0.2
)

// expand looks at a new position, with recent proofs, H-search and the network, as far as
// each is likely to pay. The parent is nil at the root.
func (t *Thread) expand(b *Board, parent *node) node {
	t.zones.prepare(b.Size)
	if n, won := t.wonByZone(b); won {
		return n
	}
	var threats []set
	allowed := b.Empty
	for carrier, key := range t.zones.connections(b, b.Turn.Other()) {
		if key == noMove {
			return solvedNode(b, b.Turn.Other(), carrier, 0, 0)
		} else if !allowed.Within(carrier) {
			allowed, threats = allowed.And(carrier), append(threats, carrier)
		}
	}
	t.expanded.Add(1)
	// Below the root, the parent's must-play region has already stopped the mover's connections.
	if parent == nil {
		if t.hSearch.Build(b, b.Turn); t.hSearch.Threat.Semi {
			return solvedNode(b, b.Turn, t.hSearch.Threat.Carrier, index(t.hSearch.Threat.Key), 1)
		}
	}
	n := node{key: b.Key(), mustPlay: b.Empty, work: 1}
	var e *Entry
	if parent != nil && parent.logit < 0 {
		e = t.Guide.Evaluate(b)
	}
	if e != nil && e.ValueLogit >= sureLogit { // the policy sees the opponent's threats without help
		n.moves = b.Empty.AndNot(b.Vulnerable())
	} else if t.narrow(b, &n, allowed, threats); n.moves.Empty() {
		return solvedNode(b, b.Turn.Other(), t.inferior.withAnswers(n.cells, n.mustPlay), 0, 1)
	}
	if e == nil && parent != nil && parent.logit > sureLogit && n.moves.Count() <= fewMoves {
		n.logit = -parent.logit
	} else if e != nil {
		n.rank(e)
	} else {
		n.rank(t.Guide.Evaluate(b))
	}
	n.open = n.moves
	n.proof, n.disproof = n.estimate(b)
	return n
}

// wonByZone returns the smallest recent proof by which the mover wins.
func (t *Thread) wonByZone(b *Board) (n node, won bool) {
	for carrier, key := range t.zones.connections(b, b.Turn) {
		if key == noMove {
			key = carrier.First()
		}
		if !won || carrier.Count() < n.cells.Count() {
			n, won = solvedNode(b, b.Turn, carrier, index(key), 0), true
		}
	}
	return n, won
}

// narrow finds the moves that meet the opponent's connections, and are not inferior.
// Allowed holds the cells that some known threats have in common.
func (t *Thread) narrow(b *Board, n *node, allowed set, threats []set) {
	t.hSearch.Build(b, b.Turn.Other())
	n.mustPlay, n.cells = t.hSearch.Threat.MustPlay, t.hSearch.Threat.Carrier
	if !n.mustPlay.Within(allowed) {
		n.mustPlay = n.mustPlay.And(allowed)
		n.cells = smallestUnion(append(threats, t.hSearch.edgeSemis...), b.Empty.AndNot(n.mustPlay))
	}
	n.moves = t.inferior.prune(b, n.mustPlay)
}

// smallestUnion is needed, preferring small carriers.
func smallestUnion(carriers []set, excluded set) set {
	slices.SortFunc(carriers, func(a, b set) int { return cmp.Compare(a.Count(), b.Count()) })
	return needed(carriers, excluded)
}

func (n *node) rank(e *Entry) {
	n.logit, n.ranks = min(max(e.ValueLogit, -surestLogit), surestLogit), uint8(e.Rank(n.ranked[:], n.moves))
	for i := range min(int(n.ranks), len(n.behind)) {
		n.behind[i] = e.Behind[n.ranked[i]&cellMask] - e.Behind[n.ranked[0]&cellMask]
	}
}

func exp(x float32) float32 { return float32(math.Exp(float64(x))) }

// estimate returns a new node's numbers. The likelier the network thinks a result, the
// easier it is taken to be to prove.
func (n *node) estimate(b *Board) (proof, disproof float32) {
	size, moves := perCell*float32(b.Empty.Count()), n.moves.Count()
	return 2 * exp(size-perLogit*n.logit), exp(size+perLogit*n.logit) * float32(moves*focus(moves))
}

// focus is how many of a position's open moves are worked on at once, as in focused DFPN.
func focus(open int) int { return min(open, 2+3*open/10) }
