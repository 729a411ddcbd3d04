// Code generated from hex/internal/gumbel/starts.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package gumbel

import (
	"slices"

	"bitply/hex/internal/wide/side19/board"
	"bitply/hex/rules"
)

// start returns the position that a game begins from.
func (s *Player) start() board.Board {
	if !s.surprise.Empty.Empty() && s.random.Float64() < s.method.SurpriseStarts {
		return s.surprise
	}
	if s.random.Float64() < s.method.RandomStarts {
		b, _ := s.randomOpening()
		return b
	}
	return s.ownLine()
}

// ownLine plays a first stone as the swap rule would have it, most often a nearly even
// one, and then a few moves by the policy.
func (s *Player) ownLine() (b board.Board) {
	const lopsidedShare = 0.1 // the tournament has no swap, and the network may be wrong
	for empty := board.New(rules.NewPosition(s.size)); ; {
		b = empty
		b.Play(s.randomMove(&b))
		if value := float64(s.evaluate(&b)); s.random.Float64() < lopsidedShare+(1-value*value)*(1-value*value) {
			break
		}
	}
	for left := s.fewMoves(); left > 0 && !b.Empty.Empty(); left-- {
		b.Play(s.Search(&b, 2, 1.5).Move)
	}
	return b
}

func (s *Player) fewMoves() int { return int(s.random.ExpFloat64() * float64(s.size.Width()) / 4) }

func (s *Player) Opening() []rules.Cell {
	if b, moves := s.randomOpening(); !b.Empty.Empty() {
		return moves
	}
	return nil
}

// randomOpening plays a few moves, some at random and some by the policy, and then most
// often one that makes the game even: one-sided games teach little.
func (s *Player) randomOpening() (b board.Board, moves []rules.Cell) {
	b = board.New(rules.NewPosition(s.size))
	play := func(cell int) {
		b.Play(cell)
		moves = append(moves, board.Cell(cell))
	}
	for left := s.fewMoves(); left > 0 && !b.Empty.Empty(); left-- {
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
