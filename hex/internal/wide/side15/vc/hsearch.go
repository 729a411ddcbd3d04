// Code generated from hex/internal/vc/hsearch.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package vc

import "bitply/hex/internal/wide/side15/board"

// HSearch holds both players' virtual connections in one position. It is reused,
// and is not for two threads.
type HSearch struct {
	// Own is the mover's connections, and Other the opponent's.
	Own, Other Builder
	// Moves holds the cells that are in the must-play region and not vulnerable.
	// If the mover can win at all, one of them wins.
	Moves set
}

// Verdict is what H-search has proved.
type Verdict int

// The verdicts, for the mover.
const (
	Open Verdict = iota
	Won
	Lost
)

// Connect builds the connections of a board that is not over, as far as is needed.
func (s *HSearch) Connect(b *board.Board) Verdict {
	if s.Own.Build(b, b.Turn); s.Own.Threat.Semi {
		return Won
	}
	s.Other.Build(b, b.Turn.Other())
	if s.Moves = s.Other.Threat.MustPlay.AndNot(b.Vulnerable()); s.Moves.Empty() {
		return Lost
	}
	return Open
}
