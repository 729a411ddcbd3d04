package play

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
)

// pass stands for a move that was passed or forfeited.
const pass = "pass"

// NoWinner is the winner of a drawn game.
const NoWinner = -1

// Rules is a game on one size of board.
type Rules interface {
	// Describe returns the game's name, and its rules in a few sentences.
	Describe() (name, text string)
	// Opening returns random opening moves, and a key that is equal for openings
	// that reach the same position.
	Opening(random *rand.Rand, plies int) (moves []string, key string)
	// ReadOpening returns the moves on a line of a file, for Replay to judge.
	ReadOpening(line string) (moves []string, err error)
	// IsTitle reports whether a line above the openings is not meant as one.
	IsTitle(line string) bool
	// EngineMB returns the megabytes that a built-in player takes during a game.
	EngineMB(Player) int
	// UsualTurns guesses how many moves each player makes in a game.
	UsualTurns() float64

	start() state
	// admit checks a player's settings.
	admit(Player) (joiner, error)
}

// Games has each game's way to make its rules, by name. A game enters itself, so that a
// hand-in can leave out the other's files.
var Games = map[string]func(board, swap string, allowCentre bool) (Rules, error){}

// state is how far a game has got. Side 0 moves first, and the sides alternate.
type state interface {
	// play makes a move, or returns why it is illegal.
	play(move string) error
	// outcome returns an empty reason until the game is over.
	outcome() (winner int, reason string)
}

// Replay checks some moves, and reports whether they end the game.
func Replay(rules Rules, moves []string) (over bool, err error) {
	now := rules.start()
	for i, move := range moves {
		if over {
			return over, fmt.Errorf("move %d comes after the end", i+1)
		}
		if err := now.play(move); err != nil {
			return over, fmt.Errorf("move %d: %w", i+1, err)
		}
		_, reason := now.outcome()
		over = reason != ""
	}
	return over, nil
}

// Entrant is a player that is ready for games on one board.
type Entrant struct {
	Player
	rules Rules
	join  joiner
}

// Enter returns an error if the player's settings do not suit the game.
func Enter(rules Rules, p Player) (Entrant, error) {
	join, err := rules.admit(p)
	return Entrant{p, rules, join}, err
}

// joiner starts a player for one game. It may return a protocol with an error, for that to be closed.
type joiner func(context.Context, *seat) (protocol, error)

// protocol is a way to get a player's moves. Its methods return when ctx ends.
type protocol interface {
	// prepare brings the player up to date with the game's moves, off the clock.
	prepare(ctx context.Context, moves []string) error
	// move is the timed part of a turn.
	move(ctx context.Context) (string, error)
	// rest follows each turn, off the clock.
	rest()
	close()
}

var (
	errResigned = errors.New("resigned")
	// errBadAnswer marks an answer that is not a move. Any other error, unless it is a failure, is a crash.
	errBadAnswer = errors.New("bad answer")
)

// failure is an error of the arena or its machine. No player is blamed for it.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func failf(format string, args ...any) error { return failure{fmt.Errorf(format, args...)} }

func isFailure(err error) bool { return errors.As(err, new(failure)) }

func isUnrunnable(err error) bool { return errors.As(err, new(unrunnable)) }

// builtin is the protocol of a player inside the arena, which reads the referee's own state.
type builtin struct {
	choose func(context.Context) string
	free   func() error // nil without an engine
}

func (builtin) prepare(context.Context, []string) error { return nil }

func (b builtin) move(ctx context.Context) (string, error) { return b.choose(ctx), nil }

func (builtin) rest() {}

func (b builtin) close() {
	if b.free != nil {
		_ = b.free()
	}
}
