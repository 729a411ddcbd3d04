// Package gumbel is self-play at one width of bitboard.
//
// Below the root it searches as the engine does. At the root it uses Gumbel sampling and
// sequential halving (Danihelka and others, 2022), which give a better policy over all
// moves from a few dozen evaluations.
package gumbel

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	_ "bitply/bitboard" // or Go would not inline the methods of its sets
	"bitply/hex/internal/board"
	"bitply/hex/internal/cellset"
	"bitply/hex/internal/eval"
	"bitply/hex/internal/tree"
	"bitply/hex/internal/tuning"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// parameters leaves the network's outputs as they are, since the values become its
// targets, and leaves out refinements that need more than a few dozen visits.
var parameters = tuning.Parameters{Parameters: mcts.Parameters{Exploration: 1, FPUReduction: 0.2, ValueWeighting: 0.35}, PolicyTemperature: 1, ValueScale: 1}

// The paper's c_scale and c_visit, which turn a difference in value into one in logits.
const valueScale, visitOffset = 0.15, 50

// MaxSide is the greatest width and height that this package takes.
const MaxSide = cellset.MaxSide

// Player implements the interface of package selfplay.
type Player struct {
	size     rules.Size
	method   tuning.Method
	surprise board.Board // where the network erred in the last game
	random   *rand.Rand
	game     *tree.BestFirst
	graph    *mcts.Searcher
}

// NewPlayer returns one with room for the last few searches.
// A batch has thousands of players, so that room is small.
func NewPlayer(size rules.Size, network eval.Network, random *rand.Rand, method tuning.Method) *Player {
	bytes := (method.Simulations + 16) * 256 * cellset.Words
	cache := eval.NewCache(make([]byte, bytes), func() eval.Network { return network })
	game := tree.NewUnaided(&parameters, cache.NewEvaluator())
	return &Player{size: size, method: method, random: random, game: game, graph: mcts.New(parameters.Parameters, make([]byte, bytes), game)}
}

// evaluate returns the network's value of a board, from -1 to 1 for the mover.
func (s *Player) evaluate(b *board.Board) float32 {
	s.game.SetRoot(b, b.Empty)
	e := s.game.Evaluate(0)
	return e.Value + float32(e.Proof)
}

// candidate is a move at the root.
type candidate struct {
	cell          int
	prior         float32
	gumbel        float32 // its logit, with noise
	visits, value float32
	merit         float32 // its value, on the scale that moves are compared on
}

// merit stretches values near a win or a loss, as log-odds do. Otherwise every move
// of a one-sided game would look alike, and the policy would learn nothing there.
func (s *Player) merit(value float32) float32 {
	if stretch := s.method.Stretch; stretch > 0 {
		return float32(math.Atanh(stretch*float64(value)) / stretch)
	}
	return value
}

// Choice is what a search made of a position.
type Choice struct {
	Move   int
	own    float32                   // the network's value
	Value  float32                   // from -1 to 1, for the mover
	regret float32                   // how much less the move played is worth
	Policy [cellset.Capacity]float32 // by cell: each move's chance of being best
}

// Search runs about that many simulations on a board that is not over. Noise is 1
// for moves that vary as the policy does, and 0 for the best.
func (s *Player) Search(b *board.Board, simulations int, noise float64) Choice {
	own := s.evaluate(b)
	var all []candidate
	for _, c := range s.game.Moves(0, nil) {
		if noise > 0 {
			c.Prior = float32(math.Pow(float64(c.Prior), 1/s.method.RootTemperature))
		}
		gumbel := math.Log(float64(c.Prior)) - noise*math.Log(s.random.ExpFloat64())
		all = append(all, candidate{cell: int(c.Move), prior: c.Prior, gumbel: float32(gumbel)})
	}
	slices.SortFunc(all, func(a, b candidate) int { return cmp.Compare(b.gumbel, a.gumbel) })
	left := all[:min(len(all), max(2, min(simulations/4, 16)))]

	var weight float32
	for rounds := max(bits.Len(uint(len(left)-1)), 1); rounds > 0; rounds-- {
		each := max(simulations/rounds/len(left), 1)
		for i := range left {
			c, next := &left[i], *b
			next.Play(c.cell)
			s.game.SetRoot(&next, next.Empty)
			for range each {
				c.visits, c.value = c.visits+1, -s.graph.Playout()
			}
			c.merit = s.merit(c.value)
		}
		simulations -= each * len(left)
		weight = valueScale * (visitOffset + left[0].visits)
		slices.SortFunc(left, func(a, b candidate) int { return cmp.Compare(b.gumbel+weight*b.merit, a.gumbel+weight*a.merit) })
		left = left[:(len(left)+1)/2]
	}
	return improved(all, own, weight)
}

// improved shifts the policy by what the search found, and plays the first candidate. An
// untried move is given the mean merit of the tried ones, which all seemed likelier. The
// paper's mixed value is nearly the best move's, so a root temperature would lift every move.
func improved(all []candidate, own, weight float32) Choice {
	var tried, mean float32
	highest := float32(math.Inf(-1))
	for _, m := range all {
		if m.visits > 0 {
			tried++
			mean, highest = mean+(m.merit-mean)/tried, max(highest, m.merit)
		}
	}
	c := Choice{Move: all[0].cell, own: own}
	var total, visited float32
	for _, m := range all {
		if m.visits == 0 {
			m.merit = mean
		}
		share := m.prior * float32(math.Exp(float64(weight*(m.merit-highest))))
		c.Policy[m.cell], total = share, total+share
		c.Value, visited = c.Value+share*m.visits*m.value, visited+share*m.visits
	}
	c.Value /= visited
	c.regret = c.Value - all[0].value
	for i := range c.Policy {
		c.Policy[i] /= total
	}
	return c
}
