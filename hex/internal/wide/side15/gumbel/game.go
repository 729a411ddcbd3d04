// Code generated from hex/internal/gumbel/game.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package gumbel

import (
	"slices"

	"bitply/hex/internal/samples"
	"bitply/hex/internal/wide/side15/board"
	"bitply/hex/internal/wide/side15/features"
	"bitply/hex/rules"
)

const (
	// tdLambda is the share of a value target that comes from the next position's
	// target and not from the position's own search. Results alone are too noisy.
	tdLambda = 0.85
	// Most games stop once they have looked this one-sided for a few moves. The rest
	// are played out, to keep the network right about won positions.
	decided, decidedMoves, playedOut = 0.9, 3, 0.25
)

// Sample returns a board with a search's choice as its targets.
func Sample(b *board.Board, c *Choice) samples.Sample {
	var in features.Input
	in.Set(b, b.Vulnerable())
	sample := samples.Sample{Shape: samples.Shape{Columns: in.Columns, Rows: in.Rows}, Policy: make([]float32, in.Columns*in.Rows), Value: c.Value}
	sample.Planes = samples.AppendPlanes(make([]byte, 0, sample.PlaneBytes()), &in.Grid)
	for cell := range b.Empty.Cells() {
		sample.Policy[in.Inner(cell)] = c.Policy[cell]
	}
	return sample
}

func (s *Player) Game() (game []samples.Sample) {
	b, _ := s.opening()
	stopsEarly := s.random.Float64() >= playedOut
	for oneSided := 0; !b.Empty.Empty() && !(stopsEarly && oneSided >= decidedMoves); {
		effort := s.simulations
		if oneSided >= decidedMoves {
			effort /= 2
		}
		c := s.Search(&b, effort, 1)
		game = append(game, Sample(&b, &c))
		if oneSided++; max(c.Value, -c.Value) < decided {
			oneSided = 0
		}
		b.Play(c.Move)
	}
	next := s.evaluate(&b)
	for i := len(game) - 1; i >= 0; i-- {
		next = (1-tdLambda)*game[i].Value - tdLambda*next
		game[i].Value = next
	}
	return game
}

func (s *Player) Opening() []rules.Cell {
	if b, moves := s.opening(); !b.Empty.Empty() {
		return moves
	}
	return nil
}

// opening plays a few moves, some at random and some by the policy, and then most
// often one that makes the game even: one-sided games teach little.
func (s *Player) opening() (b board.Board, moves []rules.Cell) {
	b = board.New(rules.NewPosition(s.size))
	play := func(cell int) {
		b.Play(cell)
		moves = append(moves, board.Cell(cell))
	}
	for left := int(s.random.ExpFloat64() * float64(s.size.Width()) / 4); left > 0 && !b.Empty.Empty(); left-- {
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

func (s *Player) randomMove(b *board.Board) int {
	cells := slices.Collect(b.Empty.Cells())
	return cells[s.random.IntN(len(cells))]
}
