// Package search is a parallel alpha-beta search for two-player games:
// iterative deepening and principal-variation search, run by Lazy SMP over one
// lock-free transposition table. It knows no game; see [Game].
package search

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
)

// MaxPly is the furthest from the root that a search goes. A [Game] keeps
// MaxPly+1 positions.
const MaxPly = 126

// Move is a move in the game's own numbering, 0 to 254.
type Move uint8

// NoMove stands where there is no move.
const NoMove Move = 255

// Game is one thread's view of a game: a stack of positions indexed by ply,
// with the position to search at ply 0. Scores are for the side to move and
// count plies from the position asked about. A proved score must be true,
// whatever the history: the search's own proofs rest on it.
type Game interface {
	// Root describes the position at ply 0.
	Root() Root
	// Fork returns an independent copy for another thread.
	Fork() Game
	// Play puts the result of move at ply+1, and returns its Zobrist key.
	Play(ply int, move Move) uint64
	// Moves writes the moves worth searching to list, and counts them. It may
	// leave out moves that are provably no better than one it writes. If it writes
	// none, it returns the position's proved score. At ply 0 it writes a move
	// unless the game is over.
	Moves(ply int, list *MoveList) (count int, proved Score)
	// Evaluate returns a proved score, or a guess within ±MaxGuess.
	Evaluate(ply int) Score
}

// KeyLister is a Game that finds keys faster than it plays moves. The search then
// fetches table entries from memory before it needs them.
type KeyLister interface {
	// KeysAfter writes to keys what Play would return for each move.
	KeysAfter(ply int, moves []Candidate, keys []uint64)
}

// Finisher is a Game that searches the last plies itself. So near the leaves, keys, lists
// of moves and their ordering cost more than they save. The search asks only below
// [Root.TableDepth], and only if the game has seen no position twice.
type Finisher interface {
	// Finish returns the fail-soft result of a null-window search, with the window just
	// below beta, and how many positions it entered after this one. It may ignore cycles.
	// Unlike the Game's other scores, beta and the result count plies from ply 0.
	Finish(ply, depth int, beta Score) (score Score, nodes int)
}

// Root is what the search needs to know before it starts.
type Root struct {
	// Key is the Zobrist key of the position.
	Key uint64
	// Cyclic says that positions can recur, and that the third occurrence draws.
	Cyclic bool
	// Repeated holds, once each, the keys of the positions that the game has seen at
	// least twice, if Cyclic. The search sorts it.
	Repeated []uint64
	// Selective says that Moves reduces moves, so that deeper search need not
	// find the shortest win. The search then stops at its first proof.
	Selective bool
	// PointsPerPly, if not 0, lets a selective search spend a ply less on a position
	// for each so many points by which its evaluation misses the window.
	PointsPerPly Score
	// TableDepth is the least remaining depth at which a node uses the table.
	// Below it, searching again is cheaper than a cache miss.
	TableDepth int
}

// MoveList is room for a position's moves.
type MoveList [128]Candidate

// Candidate is a move with the game's advice on searching it. Comparing two
// compares their order:
//
//	bits 31-16 order | 15-8 reduction | 7-0 move
type Candidate uint32

// MaxOrder is the highest order that a game can give a move.
const MaxOrder = 1<<14 - 1

// NewCandidate packs a move. Higher orders, from 0 to MaxOrder, are tried first.
//
// A selective game writes its moves in order, and gives each a reduction of its depth,
// from 0 to 255 plies. A move whose reduction leaves no depth is pruned, unless every
// other move loses. One that proves good is searched again with the least reduction.
// Other games give 0.
func NewCandidate(move Move, order, reduction int) Candidate {
	return Candidate(order)<<16 | Candidate(uint8(reduction))<<8 | Candidate(move)
}

// Move returns the move.
func (c Candidate) Move() Move { return Move(c) }

func (c Candidate) reduction() int { return int(uint8(c >> 8)) }

// ZobristKey returns a random-looking key that depends only on its arguments,
// so that keys agree between runs and machines.
func ZobristKey(name string, index int) uint64 {
	return xxhash.Sum64(binary.LittleEndian.AppendUint64([]byte(name), uint64(index)))
}
