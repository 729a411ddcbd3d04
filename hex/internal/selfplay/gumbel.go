// Package selfplay plays the games that the network learns from.
//
// Its search is a Monte Carlo tree search with Gumbel sampling and sequential
// halving at the root (Danihelka and others, 2022). Unlike alpha-beta, that gives
// a better policy over all moves from a few dozen evaluations.
package selfplay

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"bitply/hex/internal/board"
	"bitply/hex/internal/neural"
)

const (
	exploration = 1.3  // weighs the policy against values below the root
	doubt       = 0.25 // how much worse than its parent an untried move is taken to be
	// trust turns a difference in value into one in logits. It grows with the visits.
	trust, trustVisits = 0.15, 50
)

// node is a position. Values are from -1 to 1, for the mover.
type node struct {
	guess  float32 // the network's value
	visits float32
	sum    float32
	edges  []edge // below the root, the tried ones first; none if the game is over
}

type edge struct {
	cell         int
	prior, logit float32
	visits, sum  float32
	child        *node
}

func (e *edge) value() float32 { return e.sum / e.visits }

// Searcher chooses the moves of one game at a time.
type Searcher struct {
	Evaluator *neural.Evaluator
	Random    *rand.Rand
	// seen keeps evaluations for the game's later moves, by key.
	seen      map[uint64]*node
	judgement neural.Judgement
}

// Forget drops the evaluations that were kept.
func (s *Searcher) Forget() { s.seen = nil }

func (s *Searcher) expand(b *board.Board) *node {
	if winner, over := b.Winner(); over && winner == b.Turn {
		return &node{guess: 1}
	} else if over {
		return &node{guess: -1}
	}
	known := s.seen[b.Key()]
	if known == nil {
		if s.seen == nil {
			s.seen = map[uint64]*node{}
		}
		known = s.evaluate(b)
		s.seen[b.Key()] = known
	}
	return &node{guess: known.guess, edges: known.edges}
}

func (s *Searcher) evaluate(b *board.Board) *node {
	j := &s.judgement
	s.Evaluator.Judge(b, j)
	n := &node{guess: float32(math.Tanh(float64(j.Odds) / 2)), edges: make([]edge, 0, j.Moves.Count())}
	for cell := range j.Moves.Cells() {
		n.edges = append(n.edges, edge{cell: cell, logit: j.Logits[cell]})
	}
	return n
}

// open gives the node edges of its own, with their chances. Most nodes stay leaves.
func (n *node) open() {
	n.edges = slices.Clone(n.edges)
	promoteLikeliest(n.edges)
	var total float32
	for i := range n.edges {
		// The floor keeps a chance from rounding to zero.
		n.edges[i].prior = float32(math.Exp(float64(max(n.edges[i].logit-n.edges[0].logit, -40))))
		total += n.edges[i].prior
	}
	for i := range n.edges {
		n.edges[i].prior /= total
	}
}

func promoteLikeliest(edges []edge) {
	best := 0
	for i := range edges {
		if edges[i].logit > edges[best].logit {
			best = i
		}
	}
	edges[0], edges[best] = edges[best], edges[0]
}

// follow runs one simulation through an edge, and returns its value. It changes b.
func (s *Searcher) follow(n *node, e *edge, b *board.Board) (value float32) {
	b.Play(e.cell)
	switch {
	case e.child == nil:
		e.child = s.expand(b)
		value = -e.child.guess
	case len(e.child.edges) == 0:
		value = -e.child.guess
	default:
		value = -s.follow(e.child, e.child.choose(), b)
	}
	e.visits, e.sum, n.visits, n.sum = e.visits+1, e.sum+value, n.visits+1, n.sum+value
	return value
}

func (n *node) choose() (best *edge) {
	if n.visits == 0 {
		n.open()
	}
	bonus := exploration * float32(math.Sqrt(float64(n.visits+1)))
	highest, tried := float32(math.Inf(-1)), 0.0
	for i := range n.edges {
		e := &n.edges[i]
		if e.visits == 0 {
			promoteLikeliest(n.edges[i:])
			if best == nil || (n.sum+n.guess)/(n.visits+1)-doubt*float32(math.Sqrt(tried))+bonus*e.prior > highest {
				best = e
			}
			break
		}
		if score := e.value() + bonus*e.prior/(1+e.visits); score > highest {
			best, highest = e, score
		}
		tried += float64(e.prior)
	}
	return best
}

// Choice is what a search made of a position.
type Choice struct {
	Move   int
	Value  float32      // from -1 to 1, for the mover
	Policy [128]float32 // by cell: each move's chance of being best
}

// Search runs about that many simulations on a board that is not over. Noise is 1
// for moves that vary as the policy does, and 0 for the best.
func (s *Searcher) Search(b *board.Board, simulations int, noise float64) Choice {
	root := s.expand(b)
	root.open()
	type entrant struct {
		*edge
		start float32
	}
	entrants := make([]entrant, len(root.edges))
	for i := range root.edges {
		entrants[i] = entrant{&root.edges[i], root.edges[i].logit - float32(noise*math.Log(s.Random.ExpFloat64()))}
	}
	slices.SortFunc(entrants, func(a, b entrant) int { return cmp.Compare(b.start, a.start) })
	entrants = entrants[:min(len(entrants), max(2, min(simulations/4, 16)))]

	var weight float32
	for rounds := max(bits.Len(uint(len(entrants)-1)), 1); rounds > 0; rounds-- {
		for range max((simulations-int(root.visits))/rounds/len(entrants), 1) {
			for _, e := range entrants {
				next := *b
				s.follow(root, e.edge, &next)
			}
		}
		weight = trust * (trustVisits + entrants[0].visits)
		slices.SortFunc(entrants, func(a, b entrant) int { return cmp.Compare(b.start+weight*b.value(), a.start+weight*a.value()) })
		entrants = entrants[:(len(entrants)+1)/2]
	}
	return root.improved(entrants[0].cell, weight)
}

// improved shifts the policy by what the search found. An untried move counts as
// worth what the tried ones are under the old policy.
func (n *node) improved(move int, weight float32) Choice {
	tried, expected, highest := float32(0), float32(0), float32(-1)
	for i := range n.edges {
		if e := &n.edges[i]; e.visits > 0 {
			tried, expected, highest = tried+e.prior, expected+e.prior*e.value(), max(highest, e.value())
		}
	}
	untried := (n.guess + n.visits*expected/tried) / (1 + n.visits)
	c := Choice{Move: move}
	var total, visited float32
	for i := range n.edges {
		e, value := &n.edges[i], untried
		if e.visits > 0 {
			value = e.value()
		}
		share := e.prior * float32(math.Exp(float64(weight*(value-max(highest, untried)))))
		c.Policy[e.cell], total = share, total+share
		c.Value, visited = c.Value+share*e.sum, visited+share*e.visits
	}
	c.Value /= visited
	for i := range c.Policy {
		c.Policy[i] /= total
	}
	return c
}
