package selfplay

import (
	"iter"
	"math"
	"slices"

	"bitply/hex/rules"
)

const (
	forkShare = 0.4
	// Of the other games, these shares start as under the swap rule, and from an opening
	// that is not made even.
	firstStoneShare, unevenShare = 0.6, 0.07
)

// Games yields games without end, from every kind of start.
func (p *Player) Games() iter.Seq[*Game] {
	return func(yield func(*Game) bool) {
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
func (p *Player) Start() []rules.Cell {
	switch kind := p.random.Float64(); {
	case kind < firstStoneShare:
		return p.firstStone()
	case kind < firstStoneShare+unevenShare:
		return p.scatter()
	}
	return p.Opening()
}

// firstStone is most often a nearly even one.
func (p *Player) firstStone() []rules.Cell {
	const lopsidedShare = 0.15 // the tournament has no swap, and the network may be wrong
	for {
		moves := []rules.Cell{p.randomMove(nil)}
		p.line.Set(p.size, moves)
		if value := float64(p.line.Value()); p.random.Float64() < lopsidedShare+math.Pow(1-value*value, 2) {
			return moves
		}
	}
}

// scatter returns a few moves, some at random and some by the policy, or none if they
// decide the game.
func (p *Player) scatter() (moves []rules.Cell) {
	for left := int(p.random.ExpFloat64() * float64(p.size.Width()) / 3); ; left-- {
		if p.line.Set(p.size, moves) {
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
func (p *Player) Opening() (evenest []rules.Cell) {
	moves, least := p.scatter(), float32(1)
	for range 12 {
		next := append(slices.Clone(moves), p.randomMove(moves))
		p.line.Set(p.size, next)
		if value := p.line.Value(); max(value, -value) < least {
			evenest, least = next, max(value, -value)
		}
	}
	return evenest
}

func (p *Player) randomMove(taken []rules.Cell) rules.Cell {
	for {
		if cell := rules.CellAt(p.random.IntN(p.size.Width()), p.random.IntN(p.size.Height())); !slices.Contains(taken, cell) {
			return cell
		}
	}
}

func (p *Player) likelyMove() (move rules.Cell) {
	highest := -1.0
	for cell, prior := range p.line.Moves() {
		if key := float64(prior) / p.random.ExpFloat64(); key > highest {
			move, highest = cell, key
		}
	}
	return move
}

// fork goes back to where a game turned out worse than its mover thought, and tries another
// move there. The first game's values stay those of best play. It returns nil if every
// move was forced.
func (p *Player) fork(g *Game) []rules.Cell {
	targets := g.Targets()
	at := p.draw(len(g.Moves), 1, func(i int) float64 {
		if t := &g.Turns[i]; len(t.Tried) > 1 && !t.Exact {
			doubt := math.Sqrt(1 - float64(min(t.Tried[0].Share, 1)))
			return doubt * (0.01 + math.Pow(float64(max(t.Value-targets[i], 0)), 2))
		}
		return 0
	})
	if len(at) == 0 || len(g.Turns[at[0]].Tried) < 2 {
		return nil
	}
	played := g.Moves[at[0]]
	others := slices.DeleteFunc(slices.Clone(g.Turns[at[0]].Tried), func(t Tried) bool { return t.Move == played })
	other := others[p.draw(len(others), 1, func(i int) float64 { return float64(others[i].Share) })[0]]
	return append(slices.Clone(g.Moves[:at[0]]), other.Move)
}
