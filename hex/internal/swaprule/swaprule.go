// Package swaprule chooses an engine's move in a game that may have the swap rule.
package swaprule

import (
	"context"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// Stage is what the rule has to do with a move.
type Stage int

// The stages.
const (
	Past    Stage = iota // or the game has no swap rule
	Opening              // the first stone, which the opponent may take
	Reply                // White may take it
)

// StageOf returns the stage of a player's next move.
func StageOf(game *record.Game, player rules.Player) Stage {
	p := game.Position()
	switch stones := p.Size().Cells().AndNot(p.Empty()); {
	case player == rules.Black && stones.Empty():
		return Opening
	case player == rules.White && game.Len() == 1 && stones.Count() == 1 && stones == p.Stones(rules.Black):
		return Reply
	}
	return Past
}

// Choose returns the engine's move, and the search behind it if it is an ordinary one.
func (s Stage) Choose(ctx context.Context, e *engine.Engine, p rules.Position, limits analysis.Limits) (record.Ply, *analysis.Result) {
	if s == Opening {
		return record.Ply{Player: p.Turn(), Cell: e.SwapOpening(ctx, p.Size(), limits)}, nil
	}
	if limits.Time > 0 { // for the choice and the move together
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.Time)
		defer cancel()
	}
	if s == Reply && e.Swaps(ctx, p, limits) {
		return record.Ply{Player: p.Turn(), Kind: record.SwapPieces}, nil
	}
	result := e.Search(ctx, p, limits)
	return record.Ply{Player: p.Turn(), Cell: result.Move}, &result
}
