package arena

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"bitply/bench/arena/internal/contest"
)

// The faults that lose a game.
const (
	Crash   = "crash"
	Hang    = "hang"
	Illegal = "illegal"
	Overrun = "overrun"
)

// Game is the record of a finished game. Side 0 moves first, and the sides alternate.
type Game struct {
	Index    int       `json:"index"`
	Players  [2]string `json:"players"` // by side
	Taglines [2]string `json:"taglines,omitzero"`
	Opening  int       `json:"opening"` // how many of the moves were given
	Moves    []string  `json:"moves"`
	// Seconds has the time of each turn after the opening, a last one that
	// brought no move included.
	Seconds  []float64 `json:"seconds"`
	Overruns [2]int    `json:"overruns,omitzero"`
	Winner   int       `json:"winner"` // a side, or -1 for a draw
	Reason   string    `json:"reason"`
	Fault    string    `json:"fault,omitempty"` // the loser's, if it did not lose over the board
}

// maxForfeitedMoves ends a game in which a player has stopped placing stones.
const maxForfeitedMoves = 10

// table is one game in progress.
type table struct {
	record    Game
	referee   contest.Referee
	players   [2]Player
	seed      uint64
	entrants  [2]contest.Entrant
	seats     [2]contest.Seat
	forfeited [2]int // moves in a row
	passed    [2]int // the same, with those that the player gave up itself
	failure   error  // the arena's own
	// strict blames a program that cannot be started, which would otherwise stop the match.
	strict bool
}

// newTable sets up a game at the end of its opening.
func newTable(rules contest.Game, opening []string, seed uint64) *table {
	t := &table{referee: rules.Start(), seed: seed, record: Game{Opening: len(opening), Moves: append([]string{}, opening...), Seconds: []float64{}}}
	for _, move := range opening {
		_ = t.referee.Play(move) // checked with the settings, or made by the rules
	}
	return t
}

func (t *table) assign(side int, player Player, entrant contest.Entrant) {
	t.players[side], t.entrants[side], t.record.Players[side] = player, entrant, player.Name
}

// play finishes the record. Its result means nothing if ctx has ended, or
// with an error, which is no player's fault.
func (t *table) play(ctx context.Context) error {
	defer t.clear()
	if t.start(ctx, 0) && t.start(ctx, 1) {
		for t.record.Reason == "" && t.failure == nil && ctx.Err() == nil {
			t.turn(ctx, len(t.record.Moves)%2)
		}
	}
	return t.failure
}

// start seats a player, and reports whether the game can go on.
func (t *table) start(ctx context.Context, side int) bool {
	var err error
	if t.seats[side], err = t.entrants[side](ctx, side, t.seed+uint64(side)); err != nil {
		t.blame(side, fmt.Errorf("on starting: %w", err))
	} else if tagged, ok := t.seats[side].(contest.Tagged); ok {
		t.record.Taglines[side] = tagged.Tagline()
	}
	return err == nil
}

func (t *table) clear() {
	for _, seat := range t.seats {
		if seat != nil {
			seat.Close()
		}
	}
}

func (t *table) turn(ctx context.Context, side int) {
	player, seat := t.players[side], t.seats[side]
	if resting, ok := seat.(contest.Resting); ok {
		defer resting.Rest()
	}
	waiting, cancel := context.WithTimeout(ctx, player.Hang)
	defer cancel()
	if err := seat.Prepare(waiting, slices.Clip(t.record.Moves)); err != nil {
		t.blame(side, err)
		return
	}

	limit, wait := player.Time+player.Margin, player.Hang
	if player.Overrun != contest.Record {
		wait = limit
	}
	start := time.Now()
	waiting, cancel = context.WithDeadline(ctx, start.Add(wait))
	defer cancel()
	move, err := seat.Move(waiting)
	took := time.Since(start)
	t.record.Seconds = append(t.record.Seconds, float64(took.Microseconds())/1e6)

	timedOut := errors.Is(err, context.DeadlineExceeded)
	late := timedOut && player.Overrun != contest.Record || err == nil && took > limit
	if late {
		t.record.Overruns[side]++
	} else {
		t.forfeited[side] = 0
	}
	switch {
	case late && player.Overrun == contest.ForfeitGame:
		t.end(1-side, Overrun, fmt.Sprintf("%s gave no move within %v", player.Name, limit))
	case late && player.Overrun == contest.ForfeitMove:
		if t.forfeited[side]++; t.forfeited[side] == maxForfeitedMoves {
			t.end(1-side, Hang, fmt.Sprintf("%s forfeited %d moves in a row", player.Name, maxForfeitedMoves))
		} else {
			t.apply(side, contest.Pass)
		}
	case errors.Is(err, contest.ErrResigned):
		t.end(1-side, "", player.Name+" resigns")
	case err != nil:
		t.blame(side, err)
	default:
		t.apply(side, move)
	}
}

func (t *table) apply(side int, move string) {
	if err := t.referee.Play(move); err != nil {
		t.end(1-side, Illegal, fmt.Sprintf("%s played %s: %v", t.players[side].Name, move, err))
		return
	}
	t.record.Moves = append(t.record.Moves, move)
	t.record.Winner, t.record.Reason = t.referee.Outcome()
	if move != contest.Pass {
		t.passed[side] = 0
	} else if t.passed[side]++; t.passed[side] == maxForfeitedMoves {
		t.end(1-side, "", fmt.Sprintf("%s passed %d times in a row", t.players[side].Name, maxForfeitedMoves))
	}
}

func (t *table) blame(side int, err error) {
	switch name := t.players[side].Name; {
	case errors.As(err, new(contest.Failure)) && !(t.strict && contest.Unrunnable(err)):
		t.failure = fmt.Errorf("player %s: %w", name, err)
	case errors.Is(err, context.DeadlineExceeded):
		t.end(1-side, Hang, fmt.Sprintf("%s gave no answer within %v", name, t.players[side].Hang))
	case errors.Is(err, contest.ErrBadAnswer):
		t.end(1-side, Illegal, fmt.Sprintf("%s: %v", name, err))
	default:
		t.end(1-side, Crash, fmt.Sprintf("%s: %v", name, err))
	}
}

func (t *table) end(winner int, fault, reason string) {
	t.record.Winner, t.record.Fault, t.record.Reason = winner, fault, reason
}
