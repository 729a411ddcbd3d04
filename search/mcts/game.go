// Package mcts is a parallel best-first search: Monte Carlo graph search with PUCT,
// for two-player games without draws or cycles. It knows no game; see [Game].
//
// Transpositions share a node. As in KataGo's graph search, visits are counted on
// edges, and a node's value is recomputed from its children's. Proved wins and
// losses are backed up exactly, as in MCTS-Solver.
package mcts

import "context"

// Move is a move in the game's own numbering, below MaxMoves.
type Move uint16

// MaxMoves bounds the numbers of moves.
const MaxMoves = 512

// NoMove stands where there is no move.
const NoMove Move = MaxMoves

// Proof is what has been proved for the side to move.
type Proof int8

// The proofs. Negating one gives the opponent's view.
const (
	Lost     Proof = -1
	Unproved Proof = 0
	Won      Proof = 1
)

// Evaluation is what is known of a position, for the side to move.
type Evaluation struct {
	// Value goes from -1, a sure loss, to 1.
	Value float32
	// Proof must be true: the search's own proofs rest on it.
	Proof Proof
	// Move wins, if Proof is Won and the game is not over.
	Move Move
	// Pattern, if not 0, is a hash shared by positions whose values are likely to
	// err alike, such as those after one local fight. See Parameters.BiasCorrection.
	Pattern uint16
}

// Choice is a move with the policy's chance that it is best.
type Choice struct {
	Move  Move
	Prior float32
}

// Game is one thread's view of a game: a stack of positions indexed by ply, with
// the position to search at ply 0.
type Game interface {
	// Key returns the Zobrist key of the position at ply 0.
	Key() uint64
	// Play puts the result of move at ply+1, and returns its Zobrist key.
	Play(ply int, move Move) uint64
	// Evaluate must prove a position where the game is over.
	Evaluate(ply int) Evaluation
	// Moves appends the moves of a position that Evaluate did not prove, with priors
	// that add up to 1. It may leave moves out, and different ones at each call, so
	// long as it keeps a winning move if there is one.
	Moves(ply int, list []Choice) []Choice
}

// Prover is a Game with knowledge too costly for every position, such as a solver.
type Prover interface {
	// Prove is called again and again as a position gains visits, which have gone
	// from before to visits since the last call, and have found that value. It returns
	// what Evaluation's fields of those types hold, and must do so soon after ctx ends.
	// The search then asks for the position's moves afresh.
	Prove(ctx context.Context, ply, before, visits int, value float32) (Proof, Move)
}
