package circuit

import (
	"cmp"
	"math"
	"slices"

	"bitply/bitboard"
	"bitply/hex/internal/board"
	"bitply/hex/internal/vc"
)

//go:generate go run ../gen/fit -o fitted.go

// Weights turns both players' networks into the log-odds that the mover wins.
type Weights struct {
	Conductances
	// Scale is for the logarithm of the ratio of the players' conductances.
	Scale float64
	Terms Terms
}

// Terms holds what counts besides resistance; see Survey.Terms.
type Terms [8]float64

// Survey is all that connections say of one position. It is reused, and is not
// for two threads.
type Survey struct {
	// Own is the mover's connections, and Other the opponent's.
	Own, Other vc.Builder
	// Moves holds the cells that are in the must-play region and not vulnerable.
	// If the mover can win at all, one of them wins.
	Moves    bitboard.Set128
	Networks [2]Network
	// Flows holds the current through each cell, as a share of each player's, summed.
	Flows [128]float32
	meter Meter
}

// Verdict is what a survey has proved.
type Verdict int

// The verdicts, for the mover.
const (
	Open Verdict = iota
	Won
	Lost
)

// Connect builds the connections of a board that is not over, as far as is needed.
func (s *Survey) Connect(b *board.Board) Verdict {
	if s.Own.Build(b, b.Turn); s.Own.Threat.Semi {
		return Won
	}
	s.Other.Build(b, b.Turn.Other())
	if s.Moves = s.Other.Threat.MustPlay.AndNot(b.Vulnerable()); s.Moves.Empty() {
		return Lost
	}
	return Open
}

// Measure follows an Open verdict. It sets Networks and Flows, and returns the
// logarithm of the mover's conductance over the opponent's.
func (s *Survey) Measure(b *board.Board, w *Weights) float64 {
	clear(s.Flows[:])
	var logs [2]float64
	for side, connections := range [2]*vc.Builder{&s.Own, &s.Other} {
		s.Networks[side].Set(b.Empty, connections)
		logs[side] = s.meter.Measure(&s.Networks[side], &w.Conductances)
		s.meter.AddFlows(&s.Networks[side], &s.Flows)
	}
	return logs[0] - logs[1]
}

// Evaluate is Measure, but returns the log-odds that the mover wins.
func (s *Survey) Evaluate(b *board.Board, w *Weights) float64 {
	logRatio := s.Measure(b, w)
	return w.Odds(logRatio, s.Terms(b))
}

// Terms follows Measure. Most of them tell what having the move is worth, which is
// more where much current runs through one cell. Without them, the side that moves
// last in a search would look best after an idle threat.
func (s *Survey) Terms(b *board.Board) Terms {
	var top [4]float32
	for cell := range s.Moves.Cells() {
		for i, flow := 0, s.Flows[cell&127]; i < len(top); i++ {
			top[i], flow = max(top[i], flow), min(top[i], flow)
		}
	}
	terms := Terms{1, s.scatter(b), float64(top[0]), float64(top[0] * top[0]), float64(top[1]), float64(top[3])}
	if s.Other.Threat.Semi {
		terms[6], terms[7] = 1, math.Log(float64(s.Moves.Count()))/3
	}
	return terms
}

// Odds returns the log-odds that the mover wins.
func (w *Weights) Odds(logRatio float64, terms Terms) float64 {
	odds := w.Scale * logRatio
	for i, term := range terms {
		odds += w.Terms[i] * term
	}
	return odds
}

// Ranked appends the cells, those with the most current first.
func (s *Survey) Ranked(ranked []uint8, cells bitboard.Set128) []uint8 {
	for cell := range cells.Cells() {
		ranked = append(ranked, uint8(cell))
	}
	slices.SortFunc(ranked, func(a, b uint8) int { return cmp.Or(cmp.Compare(s.Flows[b&127], s.Flows[a&127]), int(a)-int(b)) })
	return ranked
}
