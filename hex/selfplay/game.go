package selfplay

import (
	"sync"

	"bitply/hex/internal/core"
	"bitply/hex/internal/tree"
	"bitply/hex/rules"
)

// game is a game from the empty board to a proof of its result, or to a resignation.
type game struct {
	Size  rules.Size
	Moves []rules.Cell
	// Turns has an entry for the position before each move, and one for the last position.
	Turns []turn

	replaying sync.Once
	filled    []rules.Position
}

// board returns a turn's, filled in. A replay costs more than the rest of a sample, so the first is kept.
func (g *game) board(turn int) core.Board {
	g.replaying.Do(func() {
		g.filled = make([]rules.Position, 0, len(g.Turns))
		for b := range replay(g.Size, g.Moves) {
			g.filled = append(g.filled, b.Position())
		}
	})
	return tree.CoreFor(g.Size).Unfilled(g.filled[turn], rules.Cells{})
}

// turn is what was made of a position. It is zero for one that only led to the game's start.
type turn struct {
	// Weight is how often training should draw the position, about 1 on average.
	Weight float32
	// Value is the search's, from -1 to 1 for the mover, or the solver's if Exact.
	Value float32
	Exact bool
	// Tried has the moves that the search visited, the best first.
	Tried []triedMove
}

// loss returns how much worse than the best move the search found the one that was played.
func (t *turn) loss(played rules.Cell) float32 {
	for _, tried := range t.Tried {
		if tried.Move == played {
			return t.Tried[0].Value - tried.Value
		}
	}
	return 0
}

// triedMove is what a search found of a move.
type triedMove struct {
	Move rules.Cell
	// Share is the policy's target.
	Share  float32
	Value  float32
	Visits int32
}

// Positions returns how many positions the game gives to training.
func (g *game) Positions() (count int) {
	for i := range g.Turns {
		if g.Turns[i].Weight > 0 {
			count++
		}
	}
	return count
}

// Result returns the first proved value at or after a turn, or else the last value, for its mover.
func (g *game) Result(at int) float32 {
	later := 0
	for at+later < len(g.Moves) && !g.Turns[at+later].Exact {
		later++
	}
	return g.Turns[at+later].Value * float32(1-later%2*2)
}

// hindsight is how far values' targets rely on what happened later in the game, from 0 to 1.
// More of it corrects mistakes that the search keeps making for many moves, but needs more
// games, or the network learns their results by heart.
type hindsight float32

// lambda is the share of a value's target that comes from the next position's target and
// not from the position's own search.
func (h hindsight) lambda() float32 { return 0.8 + 0.15*float32(h) }

// forSiblings is the share of the correction to a played move's value that the other moves get.
func (h hindsight) forSiblings() float32 { return 0.7 * float32(h) }

// Targets returns the value's target for each turn, by TD(λ). What a move was known to
// give away is added back, so that exploring does not draw every value towards even.
func (g *game) Targets(h hindsight) []float32 {
	targets := make([]float32, len(g.Turns))
	for i := len(g.Turns) - 1; i >= 0; i-- {
		t := &g.Turns[i]
		if targets[i] = t.Value; t.Exact || i == len(g.Moves) {
			continue
		}
		later := t.loss(g.Moves[i]) - targets[i+1]
		targets[i] += h.lambda() * (min(max(later, -1), 1) - t.Value)
	}
	return targets
}
