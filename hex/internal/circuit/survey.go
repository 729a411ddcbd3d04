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
	Scale, Tempo float64
	// Pressed counts if the opponent threatens to win, and Room for the logarithm
	// of the number of moves that stop the threat.
	Pressed, Room float64
}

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
// log-odds that the mover wins.
func (s *Survey) Measure(b *board.Board, w *Weights) float64 {
	clear(s.Flows[:])
	var logs [2]float64
	for side, connections := range [2]*vc.Builder{&s.Own, &s.Other} {
		s.Networks[side].Set(b.Empty, connections)
		logs[side] = s.meter.Measure(&s.Networks[side], &w.Conductances)
		s.meter.AddFlows(&s.Networks[side], &s.Flows)
	}
	return w.Odds(logs[0]-logs[1], s.Answers())
}

// Answers returns the number of moves that stop the opponent's threat, or 0 if
// there is no threat.
func (s *Survey) Answers() int {
	if !s.Other.Threat.Semi {
		return 0
	}
	return s.Moves.Count()
}

// Odds returns the log-odds that the mover wins, from the logarithm of the ratio
// of the players' conductances.
func (w *Weights) Odds(logRatio float64, answers int) float64 {
	odds := w.Scale*logRatio + w.Tempo
	if answers > 0 {
		odds += w.Pressed + w.Room*math.Log(float64(answers))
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
