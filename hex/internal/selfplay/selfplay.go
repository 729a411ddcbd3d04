// Package selfplay plays the games that the network learns from, on any board.
package selfplay

import (
	"math/rand/v2"

	"bitply/hex/internal/eval"
	gumbel11 "bitply/hex/internal/gumbel"
	"bitply/hex/internal/samples"
	"bitply/hex/internal/tuning"
	gumbel15 "bitply/hex/internal/wide/side15/gumbel"
	gumbel19 "bitply/hex/internal/wide/side19/gumbel"
	"bitply/hex/rules"
)

// Player plays one game at a time, on one size of board.
type Player interface {
	// Game plays from a varied opening, and returns the positions.
	Game() []samples.Sample
	// Opening returns a few random moves that leave an even game, or none if they decide it.
	Opening() []rules.Cell
}

// NewPlayer returns one of the narrowest width that holds the board.
func NewPlayer(size rules.Size, network eval.Network, random *rand.Rand, method tuning.Method) Player {
	switch side := max(size.Width(), size.Height()); {
	case side <= gumbel11.MaxSide:
		return gumbel11.NewPlayer(size, network, random, method)
	case side <= gumbel15.MaxSide:
		return gumbel15.NewPlayer(size, network, random, method)
	}
	return gumbel19.NewPlayer(size, network, random, method)
}
