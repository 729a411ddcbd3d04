package selfplay

import (
	"slices"

	"bitply/hex"
	"bitply/hex/internal/board"
)

const (
	// hindsight is the share of a value target that comes from the next position's
	// target and not from the position's own search. Results alone are too noisy.
	hindsight = 0.85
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
	s.Forget()
	b := s.Opening(size)
	stopsEarly := s.Random.Float64() >= playedOut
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
	next := s.evaluate(&b).guess
	for i := len(samples) - 1; i >= 0; i-- {
		next = (1-hindsight)*samples[i].Value - hindsight*next
		samples[i].Value = next
	}
	return samples
}

// Opening plays a few moves, some at random and some by the policy, and then most
// often one that makes the game even: one-sided games teach little.
func (s *Searcher) Opening(size hex.Size) board.Board {
	b := board.New(hex.NewPosition(size))
	for moves := int(s.Random.ExpFloat64() * float64(size.Width()) / 4); moves > 0 && !b.Empty.Empty(); moves-- {
		if s.Random.IntN(3) == 0 {
			b = s.afterRandomMove(b)
		} else {
			b.Play(s.Search(&b, 2, 1.5).Move)
		}
	}
	if b.Empty.Empty() || s.Random.IntN(6) == 0 {
		return b
	}
	best, least := b, float32(2)
	for range 12 {
		next := s.afterRandomMove(b)
		if value := s.evaluate(&next).guess; max(value, -value) < least {
			best, least = next, max(value, -value)
		}
	}
	return best
}

func (s *Searcher) afterRandomMove(b board.Board) board.Board {
	cells := slices.Collect(b.Empty.Cells())
	b.Play(cells[s.Random.IntN(len(cells))])
	return b
}
