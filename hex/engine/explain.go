package engine

import (
	"context"

	"bitply/hex/internal/core"
	"bitply/hex/internal/tree"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// Link is a virtual connection from a group to an edge: whatever the opponent does in the
// carrier, the group's player can answer there.
type Link = core.Link

// Links returns a player's connections to the edges, among the stones as they stand.
func Links(p rules.Position, player rules.Player) []Link {
	if _, over := p.Winner(); over {
		return nil
	}
	return tree.CoreFor(p.Size()).Unfilled(p, rules.Cells{}).(core.Linker).Links(player)
}

// Threatened reports whether the opponent could force a connection, if the mover passed.
// Only then does [Engine.Inspect]'s must-play region come from a threat.
func Threatened(p rules.Position) bool {
	b := tree.CoreFor(p.Size()).Filled(p)
	return b.Result() == mcts.Unproved && b.Threat(p.Turn().Other()).Semi
}

// Proof is [Engine.Settle] for people. Where connections alone decide the game it gives their
// cells, which are fewer, and rest on no captured ones.
func (e *Engine) Proof(ctx context.Context, p rules.Position, nodes uint64) Settlement {
	if _, over := p.Winner(); !over {
		b := tree.CoreFor(p.Size()).Unfilled(p, rules.Cells{})
		if own := b.Threat(p.Turn()); own.Semi {
			return Settlement{Proved: true, Winner: p.Turn(), Cells: own.Carrier.With(own.Key), Move: own.Key}
		} else if other := b.Threat(p.Turn().Other()); other.Full {
			return Settlement{Proved: true, Winner: p.Turn().Other(), Cells: other.Carrier}
		}
	}
	return e.Settle(ctx, p, nodes)
}
