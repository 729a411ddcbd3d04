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
	innerMoves         = 12 // the most that are tried below the root
)

// node is a position. Values are from -1 to 1, for the mover.
type node struct {
	*evaluation
	visits float32
	sum    float32
	edges  []edge // made on the first visit, the likeliest first
}

// evaluation is what the network said. It has no moves if the game is over.
type evaluation struct {
	neural.Judgement
	guess float32
}

var won, lost = &evaluation{guess: 1}, &evaluation{guess: -1}

type edge struct {
	cell         int
	prior, logit float32
	visits, sum  float32
	child        *node
}

func (e *edge) value() float32 { return e.sum / e.visits }

// Evaluator judges boards that are not over.
type Evaluator interface {
	Judge(*board.Board, *neural.Judgement)
}

// Searcher chooses the moves of one game at a time.
type Searcher struct {
	Evaluator Evaluator
	Random    *rand.Rand
	// seen keeps evaluations by key: those of this search, and of the one before.
	seen [2]map[uint64]*evaluation
}

// Forget drops the evaluations that were kept.
func (s *Searcher) Forget() { s.seen = [2]map[uint64]*evaluation{} }

func (s *Searcher) evaluate(b *board.Board) *evaluation {
	if winner, over := b.Winner(); over && winner == b.Turn {
		return won
	} else if over {
		return lost
	}
	known := cmp.Or(s.seen[0][b.Key()], s.seen[1][b.Key()])
	if known == nil {
		known = new(evaluation)
		s.Evaluator.Judge(b, &known.Judgement)
		known.guess = float32(math.Tanh(float64(known.Odds) / 2))
	}
	if s.seen[0] == nil {
		s.seen[0] = map[uint64]*evaluation{}
	}
	s.seen[0][b.Key()] = known
	return known
}

// open gives the node its edges, with their chances. Most nodes stay leaves.
func (n *node) open(most int) {
	var room [128]uint8
	ranked := room[:n.Rank(room[:most], n.Moves)]
	n.edges = make([]edge, len(ranked))
	for i, cell := range ranked {
		n.edges[i] = edge{cell: int(cell), logit: n.Logits[cell]}
	}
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

// follow runs one simulation through an edge, and returns its value. It changes b.
func (s *Searcher) follow(n *node, e *edge, b *board.Board) (value float32) {
	b.Play(e.cell)
	switch {
	case e.child == nil:
		e.child = &node{evaluation: s.evaluate(b)}
		value = -e.child.guess
	case e.child.Moves.Empty():
		value = -e.child.guess
	default:
		value = -s.follow(e.child, e.child.choose(), b)
	}
	e.visits, e.sum, n.visits, n.sum = e.visits+1, e.sum+value, n.visits+1, n.sum+value
	return value
}

func (n *node) choose() (best *edge) {
	if n.visits == 0 {
		n.open(innerMoves)
	}
	bonus := exploration * float32(math.Sqrt(float64(n.visits+1)))
	highest, tried := float32(math.Inf(-1)), 0.0
	for i := range n.edges {
		e := &n.edges[i]
		if e.visits == 0 {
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
	s.seen[0], s.seen[1] = s.seen[1], s.seen[0]
	clear(s.seen[0])
	root := &node{evaluation: s.evaluate(b)}
	root.open(b.Empty.Count())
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
