package selfplay

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

const (
	forkShare = 0.4
	// Of the other games, these shares start as under the swap rule, and from an opening
	// that is not made even.
	firstStoneShare, unevenShare = 0.6, 0.07
)

// Games yields games without end, from every kind of start.
func (p *player) Games() iter.Seq[*game] {
	return func(yield func(*game) bool) {
		for g := p.Play(p.Start()); yield(g); {
			if start := p.fork(g); start != nil && p.random.Float64() < forkShare {
				g = p.Play(start)
			} else {
				g = p.Play(p.Start())
			}
		}
	}
}

// Start returns the first moves of a game that owes nothing to an earlier one.
func (p *player) Start() []rules.Cell {
	switch kind := p.random.Float64(); {
	case kind < firstStoneShare:
		return p.firstStone()
	case kind < firstStoneShare+unevenShare:
		return p.scatter()
	}
	return p.Opening()
}

// firstStone is most often a nearly even one.
func (p *player) firstStone() []rules.Cell {
	const lopsidedShare = 0.15 // the tournament has no swap, and the network may be wrong
	for {
		moves := []rules.Cell{p.randomMove(nil)}
		p.line.set(moves)
		if value := float64(p.line.value()); p.random.Float64() < lopsidedShare+math.Pow(1-value*value, 2) {
			return moves
		}
	}
}

// scatter returns a few moves, some at random and some by the policy, or none if they
// decide the game.
func (p *player) scatter() (moves []rules.Cell) {
	for left := int(p.random.ExpFloat64() * float64(p.size.Width()) / 3); ; left-- {
		if p.line.set(moves) {
			return nil
		} else if left == 0 {
			return moves
		}
		if p.random.IntN(3) == 0 {
			moves = append(moves, p.randomMove(moves))
		} else {
			moves = append(moves, p.likelyMove())
		}
	}
}

// Opening returns a few such moves, and then one that makes the game even.
func (p *player) Opening() (evenest []rules.Cell) {
	moves, least := p.scatter(), float32(1)
	for range 12 {
		next := append(slices.Clone(moves), p.randomMove(moves))
		p.line.set(next)
		if value := p.line.value(); max(value, -value) < least {
			evenest, least = next, max(value, -value)
		}
	}
	return evenest
}

func (p *player) randomMove(taken []rules.Cell) rules.Cell {
	for {
		if cell := rules.CellAt(p.random.IntN(p.size.Width()), p.random.IntN(p.size.Height())); !slices.Contains(taken, cell) {
			return cell
		}
	}
}

func (p *player) likelyMove() (move rules.Cell) {
	highest := -1.0
	for cell, prior := range p.line.moves() {
		if key := float64(prior) / p.random.ExpFloat64(); key > highest {
			move, highest = cell, key
		}
	}
	return move
}

// fork goes back to where a game turned out worse than its mover thought, and tries another
// move there. The first game's values stay those of best play. It returns nil if every
// move was forced.
func (p *player) fork(g *game) []rules.Cell {
	if len(g.Moves) == 0 {
		return nil
	}
	targets := g.Targets(0)
	at := p.draw(len(g.Moves), func(i int) float64 {
		if t := &g.Turns[i]; len(t.Tried) > 1 && !t.Exact {
			doubt := math.Sqrt(1 - float64(min(t.Tried[0].Share, 1)))
			return doubt * (0.01 + math.Pow(float64(max(t.Value-targets[i], 0)), 2))
		}
		return 0
	})
	if len(g.Turns[at].Tried) < 2 {
		return nil
	}
	played := g.Moves[at]
	others := slices.DeleteFunc(slices.Clone(g.Turns[at].Tried), func(t triedMove) bool { return t.Move == played })
	// Shares alone would often choose a poor move that stands for many.
	other := others[p.draw(len(others), func(i int) float64 { return float64(others[i].Share) * float64(others[i].Visits) })]
	return append(slices.Clone(g.Moves[:at]), other.Move)
}

// EvenOpenings returns so many short lines that the small network finds even, none of which
// starts in the centre. There may be fewer on the smallest boards, where fill-in decides them.
func EvenOpenings(size rules.Size, count int, random *rand.Rand) (openings [][]rules.Cell) {
	opener := newPlayer(size, neural.NewEvaluator(neural.Small()), random, hasty)
	for tries := 0; len(openings) < count && tries < 100*count; tries++ {
		if moves := opener.Opening(); len(moves) > 0 && moves[0] != size.Centre() {
			openings = append(openings, moves)
		}
	}
	return openings
}
