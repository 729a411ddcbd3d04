package selfplay

import (
	"math/rand/v2"
	"slices"

	"bitply/hex/internal/core"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// Effort is the work that goes into a game.
type Effort struct {
	// Visits is for each move of an even game.
	Visits int
	// Expansions is the solver's budget for each position, working back from the end until
	// it fails. What it proves gets an exact value.
	Expansions int
}

// hasty gives varied positions at almost no cost.
var hasty = Effort{Visits: 2}

// player plays one game at a time, on one board.
type player struct {
	size   rules.Size
	effort Effort
	random *rand.Rand
	line   *line
}

// newPlayer returns a player with an empty graph.
func newPlayer(size rules.Size, network core.Network, random *rand.Rand, effort Effort) *player {
	return &player{size, effort, random, newLine(size, network, effort.Visits)}
}

const (
	// H-search costs as much as a few evaluations, and seldom helps in an even position.
	leastForConnections = 0.6
	// A one-sided position teaches less, so it gets less search and is drawn less often.
	leastInterest = 0.25
)

// mostWeight is that of the positions where the search most surprised the policy.
const mostWeight = 2.5

// interest falls from 1 as a value passes about 92%.
func interest(value float32) float32 { return min(max((1-value*value)/0.3, leastInterest), 1) }

// Play finishes a game from some moves. In the opening it draws each move by its share,
// and later it plays the best, so that values are those of good play.
func (p *player) Play(start []rules.Cell) *game {
	g := &game{Size: p.size, Moves: slices.Clone(start), Turns: make([]turn, len(start))}
	for last := float32(0); ; {
		over, own, allowed := p.line.set(g.Moves), p.line.value(), p.size.Cells()
		if over || max(own, -own, last, -last) > leastForConnections {
			var proof mcts.Proof
			if proof, allowed = p.line.connect(); proof != mcts.Unproved {
				end := turn{Value: float32(proof), Exact: true}
				if !over {
					end.Weight = interest(own)
				}
				g.Turns = append(g.Turns, end)
				p.solveBack(g)
				return g
			}
		}
		tried, surprise := p.search(allowed, int(float32(p.effort.Visits)*max(interest(own), interest(last))))
		chosen := 0
		if len(g.Moves) < p.size.Width() {
			chosen = p.draw(len(tried), func(i int) float64 { return float64(tried[i].Share) })
		}
		// The weight must not depend on how the game went, or it would bias the values.
		weight := interest(own) * min(0.7+1.2*max(float32(surprise), 0), mostWeight)
		last = tried[0].Value
		g.Moves, g.Turns = append(g.Moves, tried[chosen].Move), append(g.Turns, turn{Weight: weight, Value: last, Tried: tried})
	}
}

// solveBack gives exact values to a game's last turns, for as long as the solver can.
func (p *player) solveBack(g *game) {
	for i := len(g.Moves) - 1; i >= 0 && g.Turns[i].Weight > 0 && p.effort.Expansions > 0; i-- {
		p.line.set(g.Moves[:i])
		r := p.line.solve(p.effort.Expansions)
		if r.Proof == mcts.Unproved {
			return
		}
		t := &g.Turns[i]
		if t.Value, t.Exact = float32(r.Proof), true; r.Proof == mcts.Won && g.Turns[i+1].Value > 0 {
			t.Tried = []triedMove{{r.Move, 1, 1, 1}} // the game's move threw the win away
		}
	}
}
