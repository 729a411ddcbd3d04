// Package core is all that the rest of the engine sees of a board's width: the interfaces
// that side11 and its two generated copies implement, and the tables that they share.
package core

import (
	"context"
	_ "embed"
	"sync/atomic"

	"bitply/hex/internal/neural"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

//go:generate go run ./gen

// Templates holds the edge templates that H-search starts from, on every board.
//
//go:embed templates.txt
var Templates string

// Engine makes the parts that work at one width. They take only each other.
type Engine interface {
	// Width says how the parts number cells.
	Width() *Width
	// Filled returns a position with its inferior cells filled in.
	Filled(rules.Position) Board
	// Unfilled returns it as it stands, taking some stones to have been filled in as dead.
	Unfilled(p rules.Position, dead rules.Cells) Board
	// NewEvaluators returns one for each network. They share a cache in memory, which must be zeros.
	NewEvaluators(memory []byte, networks ...Network) []Evaluator
	// NewSolver returns one with its table in memory, which must be zeros. The guides, one for
	// each thread, order its work. With none, it runs the small network.
	NewSolver(memory []byte, threads int, guides ...Evaluator) Solver
}

// Board is a position. Filling it in never changes who wins, and a won board is full.
type Board interface {
	Size() rules.Size
	Turn() rules.Player
	Key() uint64
	// Position includes the stones that were filled in.
	Position() rules.Position
	Stones(rules.Player) rules.Cells
	Empty() rules.Cells
	// Dead returns the stones that were filled in as dead.
	Dead() rules.Cells
	// Moves returns the empty cells that are not vulnerable. One of them wins, if any move does.
	Moves() rules.Cells
	// Result is Unproved until the board is full.
	Result() mcts.Proof
	// Ring returns a cell's six neighbours.
	Ring(rules.Cell) Ring
	// After returns the board after a move on an empty cell, and what that fills in.
	After(rules.Cell) Board
	// Follow makes this board parent.After(move), and returns its key. If the cell is not
	// empty, it only returns 0.
	Follow(parent Board, move rules.Cell) uint64
	// Threat runs H-search for a player, on a board that nobody has won.
	Threat(rules.Player) Threat
	// Planes sets the network's input, for a board that is not full.
	Planes(*neural.Grid)
}

// Threat is how near a player is to joining the edges.
type Threat struct {
	// Semi says that the player wins by moving first, at Key. Full says that the
	// player wins whoever moves.
	Semi, Full bool
	Key        rules.Cell
	// Carrier holds the cells that the win needs or, if the player is not to move,
	// that the semi connections need.
	Carrier rules.Cells
	// MustPlay holds the only cells where the opponent can stop them all.
	MustPlay rules.Cells
}

// Evaluator is one thread's way to the network and its cache. An entry lasts until the next call.
type Evaluator interface {
	// Evaluate takes a board that is not full.
	Evaluate(Board) Entry
	Get(key uint64) (e Entry, found bool)
	Put(key uint64, e Entry)
}

// Solver proves who wins. A budget counts expansions, and is 0 for no limit.
type Solver interface {
	// Solve works on all threads, with the proofs of earlier turns. It counts its expansions
	// in expanded, which may be nil.
	Solve(ctx context.Context, b Board, budget uint64, expanded *atomic.Uint64) Result
	// Prove works on one thread, beside any others. It always expands the board itself.
	Prove(ctx context.Context, thread int, b Board, budget uint64) Result
	// Afresh works on a thread that knows nothing, and keeps nothing. Only so is the work
	// comparable between positions, since each proof makes later ones cheaper.
	Afresh(ctx context.Context, b Board, budget uint64) Result
	// Known returns what the table has, and whether H-search has been run on the board. It is
	// safe beside other calls.
	Known(Board) (r Result, examined bool)
	// Guide returns the first thread's evaluator.
	Guide() Evaluator
	// Proofs returns at most limit proofs that could still apply after a position, the
	// costliest first, as a state file has them. Learn takes them in for a later turn.
	Proofs(p rules.Position, limit int) []byte
	Learn(size rules.Size, proofs []byte)
	// Checkpoint returns what has been found so far, and is safe beside other calls. Resume takes
	// one in, beside any others. It is about positions, so it can do no harm to another search.
	Checkpoint() []byte
	Resume([]byte) error
}

// Result is what the solver knows of a position.
type Result struct {
	Proof mcts.Proof
	// Move wins, if the mover does and the board is not full.
	Move rules.Cell
	// Cells holds the empty cells that the proof needs. With no proof, it holds the moves that
	// are not refuted, if they are known: if the mover can win, one of them does.
	Cells    rules.Cells
	Work     uint32 // the positions expanded below the board, in this search and earlier ones
	Expanded uint64
	// Estimate is the lesser of the proof and disproof numbers, if it is not proved.
	Estimate float32
}
