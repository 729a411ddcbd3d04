// Package contest is what the arena needs of a game and its players. Moves are
// text, in each game's own notation.
package contest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
)

// Pass stands for a move that was passed or forfeited.
const Pass = "pass"

// NoWinner is the winner of a drawn game.
const NoWinner = -1

// Game is a game on one size of board.
type Game interface {
	// Start returns a referee at the start position.
	Start() Referee
	// Opening returns random opening moves, and a key that is equal for openings
	// that reach the same position.
	Opening(random *rand.Rand, plies int) (moves []string, key string)
	// ReadOpening returns the moves on a line of a file, for a Referee to judge.
	ReadOpening(line string) (moves []string, err error)
	// IsTitle reports whether a line above the openings is not meant as one.
	IsTitle(line string) bool
	// Entrant checks a player's settings, and returns the player.
	Entrant(Player) (Entrant, error)
	// EngineMB returns the megabytes that a built-in player takes during a game.
	EngineMB(Player) int
}

// Referee judges one game. Side 0 moves first, and the sides alternate.
type Referee interface {
	// Play makes a move, or returns why it is illegal.
	Play(move string) error
	// Outcome returns an empty reason until the game is over.
	Outcome() (winner int, reason string)
}

// Entrant starts a player for one game, from a seed that is that game's own. It waits
// for a program no longer than the player's Hang. A Seat that comes with an error must still be closed.
type Entrant func(ctx context.Context, side int, seed uint64) (Seat, error)

// Seat is a player during one game. Its methods return when ctx ends.
type Seat interface {
	// Prepare brings the player up to date with the game's moves, off the clock.
	Prepare(ctx context.Context, moves []string) error
	// Move is the timed part of a turn.
	Move(ctx context.Context) (string, error)
	// Close stops the player, and all that it has started.
	Close()
}

// Tagged is a Seat whose player describes itself.
type Tagged interface{ Tagline() string }

// Resting is a Seat with work to do after each turn, off the clock.
type Resting interface{ Rest() }

var (
	// ErrResigned is a Move's way to resign.
	ErrResigned = errors.New("resigned")
	// ErrBadAnswer marks an answer that is not a move. Any other error, unless
	// it is a Failure, is a crash.
	ErrBadAnswer = errors.New("bad answer")
)

// Failure is an error of the arena or its machine. No player is blamed for it.
type Failure struct{ error }

// Failf returns a Failure with a formatted message.
func Failf(format string, args ...any) error { return Failure{fmt.Errorf(format, args...)} }

// Unwrap returns the cause.
func (f Failure) Unwrap() error { return f.error }
