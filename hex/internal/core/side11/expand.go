package side11

import (
	"math"
)

// These were tuned by the time to solve positions of 8x8 to 11x11.
const (
	sureLogit   = 2  // a mover who is rated so high is taken to be winning
	surestLogit = 12 // beyond this the network's value says nothing of the work
	fewMoves    = 3  // so few of a loser's moves are not worth ranking

	// The logarithm of the work grows by so much for each empty cell, each unit of the
	// loser's value logit, and each nat by which the policy doubts a move.
	perCell, perLogit, perNat = 0.1, 0.3, 0.5
	// A doubted move keeps a handicap even after its own numbers are known.
	handicapPerNat = 0.35
)

// expand looks at a new position, with H-search and the network, as far as each is
// likely to pay. The parent is nil at the root.
func (t *Thread) expand(b *Board, parent *node) node {
	t.zones.prepare(b.Size)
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
	} else if t.narrow(b, &n); n.moves.Empty() {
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

// narrow finds the moves that meet the opponent's connections, and are not inferior.
func (t *Thread) narrow(b *Board, n *node) {
	t.hSearch.Build(b, b.Turn.Other())
	t.hSearch.addZones(&t.zones.recent[b.Turn.Other()], b.Stones[b.Turn])
	n.mustPlay, n.cells = t.hSearch.Threat.MustPlay, t.hSearch.Threat.Carrier
	n.moves = t.inferior.prune(b, n.mustPlay)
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
func focus(open int) int { return min(open, 2+open/6) }
