// Package selfplay plays the games that the network learns from, stores them, and turns
// their positions into samples. docs/training.md gives the method.
package selfplay

import (
	"iter"

	"bitply/hex/internal/eval"
	line11 "bitply/hex/internal/line"
	"bitply/hex/internal/planes"
	line15 "bitply/hex/internal/wide/side15/line"
	line19 "bitply/hex/internal/wide/side19/line"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// line is a filled-in position at some width of bitboard. Values go from -1 to 1, and
// they and proofs are for the player to move.
type line interface {
	// Set goes to the position after some moves, and reports whether fill-in ends the game.
	Set(size rules.Size, moves []rules.Cell) (over bool)
	// Value returns the network's value.
	Value() float32
	// Moves yields the moves that are worth trying, with their priors.
	Moves() iter.Seq2[rules.Cell, float32]
	// After returns the graph, with the position after a move as its root.
	After(move rules.Cell) *mcts.Searcher
	// Connect returns what H-search proves, or else the must-play region.
	Connect() (mcts.Proof, rules.Cells)
	// Solve returns what so many expansions prove, and a winning move if there is one.
	Solve(expansions int) (mcts.Proof, rules.Cell)
}

type width struct {
	maxSide int
	newLine func(network eval.Network, visits int) line
	planes  func(size rules.Size, moves []rules.Cell, grid *planes.Grid) bool
}

var widths = []width{
	{line11.MaxSide, func(n eval.Network, visits int) line { return line11.New(&parameters, n, visits) }, line11.Planes},
	{line15.MaxSide, func(n eval.Network, visits int) line { return line15.New(&parameters, n, visits) }, line15.Planes},
	{line19.MaxSide, func(n eval.Network, visits int) line { return line19.New(&parameters, n, visits) }, line19.Planes},
}

// widthFor returns the narrowest width that holds a board.
func widthFor(size rules.Size) *width {
	i := 0
	for widths[i].maxSide < max(size.Width(), size.Height()) {
		i++
	}
	return &widths[i]
}
