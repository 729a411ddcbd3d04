package puzzle

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/rules"
)

// These were chosen by the puzzles found in a second.
const (
	// selfPlayNodes is the budget for a position. Many short looks find more than a few long
	// ones, and what they find is quick to answer.
	selfPlayNodes = 150
	temperature   = 0.5
	// An answer with more of the policy is too plain.
	obviousPrior = 0.85
	// A player who is not behind looks among so many moves for one that leaves the game even.
	evenAmong = 12
	// Within these log-odds a game is even, and is open.
	evenLogit, openLogit = 0.7, 2.5
	// In so many of the earliest proved positions, so many moves are followed.
	frontier, sideLines = 8, 5
)

// selfPlay has the network play the game of a seed, and returns its hardest puzzle. The engine
// first forgets, so on one thread the result is always the same.
func selfPlay(ctx context.Context, e *engine.Engine, size rules.Size, seed uint64) (best Puzzle, found bool) {
	e.Forget()
	mostPrior := obviousPrior
	look := func(position rules.Position) finding {
		p, s := Puzzle{Position: position}, solver{ctx, e, selfPlayNodes}
		f := s.examine(&p, mostPrior)
		if f == sound {
			best, found, mostPrior = p, true, math.Nextafter(leastPriors[p.Grade-1], -1) // only a harder one will do
		}
		return f
	}
	game := playOut(e, size, rand.New(rand.NewPCG(seed, uint64(size.Cells().Count()))))
	earliest := len(game)
	for earliest > 0 && look(game[earliest-1]) != tooHard {
		earliest--
	}
	// The earliest proofs are the deepest, and have already done most of the work on other likely moves.
	for _, position := range game[earliest:min(earliest+frontier, len(game))] {
		_, moves := e.Glance(position)
		for _, m := range moves[:min(len(moves), sideLines)] {
			if look(position.After(m.Move)) == tooHard {
				break
			}
		}
	}
	return best, found
}

// playOut plays from two random stones until fill-in decides the game, and returns the positions
// that the network holds to be open.
func playOut(e *engine.Engine, size rules.Size, random *rand.Rand) (open []rules.Position) {
	p := rules.NewPosition(size)
	for range 2 {
		empty := slices.Collect(p.Empty().All())
		p = p.After(empty[random.IntN(len(empty))])
	}
	for logit, moves := e.Glance(p); len(moves) > 0; logit, moves = e.Glance(p) {
		if math.Abs(logit) < openLogit {
			open = append(open, p)
		}
		for i := range moves { // this makes the order a series of draws from the policy
			moves[i].Prior /= math.Pow(random.ExpFloat64(), temperature)
		}
		slices.SortStableFunc(moves, func(a, b analysis.Candidate) int { return cmp.Compare(b.Prior, a.Prior) })
		if logit < -evenLogit {
			moves = moves[:1]
		}
		p = evenest(e, p, moves[:min(len(moves), evenAmong)])
	}
	return open
}

// evenest plays the first of some moves that leaves the game even, or else the one that comes
// nearest. An ordinary game is decided long before it can be proved, and has few puzzles.
func evenest(e *engine.Engine, p rules.Position, moves []analysis.Candidate) rules.Position {
	next, nearest := p.After(moves[0].Move), math.Inf(1)
	for _, m := range moves {
		if logit, _ := e.Glance(p.After(m.Move)); math.Abs(logit) < evenLogit {
			return p.After(m.Move)
		} else if math.Abs(logit) < nearest {
			next, nearest = p.After(m.Move), math.Abs(logit)
		}
	}
	return next
}
