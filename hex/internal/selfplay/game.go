package selfplay

import (
	"slices"

	"bitply/hex"
	"bitply/hex/internal/board"
)

const (
	// tdLambda is the share of a value target that comes from the next position's
	// target and not from the position's own search. Results alone are too noisy.
	tdLambda = 0.85
	// Most games stop once they have looked this one-sided for a few moves. The rest
	// are played out, to keep the network right about won positions.
	decided, decidedMoves, playedOut = 0.9, 3, 0.25
)

// Sample is a position with what the network should say of it.
type Sample struct {
	Board board.Board
	Choice
}

// Game plays one game from a varied opening, and returns its positions.
func (s *Searcher) Game(size hex.Size, simulations int) (samples []Sample) {
	b, _ := s.Opening(size)
	stopsEarly := s.random.Float64() >= playedOut
	for oneSided := 0; !b.Empty.Empty() && !(stopsEarly && oneSided >= decidedMoves); {
		effort := simulations
		if oneSided >= decidedMoves {
			effort /= 2
		}
		c := s.Search(&b, effort, 1)
		samples = append(samples, Sample{b, c})
		if oneSided++; max(c.Value, -c.Value) < decided {
			oneSided = 0
		}
		b.Play(c.Move)
	}
	next := s.evaluate(&b)
	for i := len(samples) - 1; i >= 0; i-- {
		next = (1-tdLambda)*samples[i].Value - tdLambda*next
		samples[i].Value = next
	}
	return samples
}

// Opening plays a few moves, some at random and some by the policy, and then most
// often one that makes the game even: one-sided games teach little.
func (s *Searcher) Opening(size hex.Size) (b board.Board, moves []int) {
	b = board.New(hex.NewPosition(size))
	play := func(cell int) {
		b.Play(cell)
		moves = append(moves, cell)
	}
	for left := int(s.random.ExpFloat64() * float64(size.Width()) / 4); left > 0 && !b.Empty.Empty(); left-- {
		if s.random.IntN(3) == 0 {
			play(s.randomMove(&b))
		} else {
			play(s.Search(&b, 2, 1.5).Move)
		}
	}
	if b.Empty.Empty() || s.random.IntN(6) == 0 {
		return b, moves
	}
	evenest, least := 0, float32(2)
	for range 12 {
		next, cell := b, s.randomMove(&b)
		next.Play(cell)
		if value := s.evaluate(&next); max(value, -value) < least {
			evenest, least = cell, max(value, -value)
		}
	}
	play(evenest)
	return b, moves
}

func (s *Searcher) randomMove(b *board.Board) int {
	cells := slices.Collect(b.Empty.Cells())
	return cells[s.random.IntN(len(cells))]
}
