package engine

import (
	"context"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/timeman"
	"bitply/hex/internal/tree"
	"bitply/search"
)

// Connections is what virtual connections and inferior cells say of a position.
type Connections struct {
	Captured [2]bitboard.Set128 // by player: empty cells that are as good as theirs
	Dead     bitboard.Set128
	// MustPlay holds the cells that stop all the opponent's connections and are
	// not inferior. If the mover can win, one of them does.
	MustPlay bitboard.Set128
	// Connected says, by player, that connections alone win the game.
	Connected [2]bool
}

// Connections builds both players' virtual connections.
func (e *Engine) Connections(p hex.Position) Connections {
	plain, b, s := board.Unfilled(p), board.New(p), e.hSearch
	c := Connections{Captured: [2]bitboard.Set128{b.Captured(hex.Black, &plain), b.Captured(hex.White, &plain)}, Dead: b.Dead}
	if winner, over := b.Winner(); over {
		c.Connected[winner] = true
		return c
	}
	s.Own.Build(&b, b.Turn)
	s.Other.Build(&b, b.Turn.Other())
	c.MustPlay = s.Other.Threat.MustPlay.AndNot(b.Vulnerable())
	c.Connected[b.Turn], c.Connected[b.Turn.Other()] = s.Own.Threat.Semi, s.Other.Threat.Full
	return c
}

// Value is what a move is worth to the mover, as Analysis.Verdict words it.
type Value struct {
	Cell    hex.Cell
	Score   search.Score
	Verdict string
}

// Values evaluates the position after each move, without searching further.
func (e *Engine) Values(p hex.Position) (values []Value) {
	game := tree.NewAlphaBeta(e.solver)
	for cell := range p.Empty().Cells() {
		next := board.New(p.After(hex.Cell(cell)))
		game.SetRoot(&next, next.Empty)
		score := game.Evaluate(0).Parent()
		values = append(values, Value{hex.Cell(cell), score, verdict(score)})
	}
	return values
}

// WouldSwap reports whether the second player should take over the one stone on
// the board. It solves the position if it can in half the time, and otherwise goes
// by the pattern of the solved boards.
func (e *Engine) WouldSwap(ctx context.Context, p hex.Position) bool {
	size := p.Size()
	if size.Cells().Count() <= 49 {
		limited, cancel, _ := timeman.Part(ctx, 0, timeman.SwapPart)
		defer cancel()
		if score := e.Solve(limited, p, bitboard.Set128{}, nil).Score; score.Proved() {
			return score.IsLoss()
		}
	}
	x, y := hex.Cell(p.Stones(hex.Black).First()).XY()
	inner := min(y, size.Height()-1-y) >= 2 && min(x, size.Width()-1-x) >= 1
	return inner || x == y // the diagonal between the obtuse corners
}
