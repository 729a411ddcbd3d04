package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"
)

// These faults lose a game.
const (
	Crash   = "crash"
	Hang    = "hang"
	Illegal = "illegal"
	Overrun = "overrun"
)

// MaxForfeitedMoves ends a game in which a player has stopped placing stones.
const MaxForfeitedMoves = 10

// Game is the record of a game, as files store it. Side 0 moves first, and the sides alternate.
type Game struct {
	// A tournament names a game by its board, its round from 1, and its entries.
	Board string `json:"board,omitzero"`
	Round int    `json:"round,omitzero"`
	// Index is a game's place in a match. Games 2n and 2n+1 are a pair.
	Index int `json:"index"`

	*Sides
	Opening int      `json:"opening"` // how many of the moves were given
	Moves   []string `json:"moves"`
	// Seconds has the time of each turn after the opening, a last one that
	// brought no move included.
	Seconds  []float64 `json:"seconds"`
	Overruns [2]int    `json:"overruns,omitzero"`
	Winner   int       `json:"winner"` // a side, or NoWinner
	Reason   string    `json:"reason"`
	Fault    string    `json:"fault,omitempty"` // the loser's, if it did not lose over the board
}

// Sides says who played a game, the first mover first. The games that are read from a file share one.
type Sides struct {
	Entries  [2]string `json:"entries,omitzero"` // the IDs of a tournament's entrants
	Players  [2]string `json:"players"`
	Taglines [2]string `json:"taglines,omitzero"`
}

// Referee plays one game, or one check.
type Referee struct {
	// Game is the record, which the referee fills in from its Players on.
	Game     Game
	Entrants [2]Entrant
	Opening  []string // legal moves that do not end the game
	Seed     uint64
	// Strict is the policy for a program that the system will not run. It makes that
	// the player's fault, where otherwise it is an error.
	Strict bool

	state   state
	seats   [2]*seat
	failure error
}

// seat is a player during one game.
type seat struct {
	Entrant
	protocol  protocol
	side      int
	seed      uint64
	state     state // the referee's
	tagline   string
	space     *workspace // of an outside program
	process   *process
	forfeited int // moves in a row
	passed    int // the same, with those that the player gave up itself
}

// ready replaces the seat's process by one that is yet to start. The pairs are placeholders and their values.
func (s *seat) ready(pairs ...string) (err error) {
	s.kill()
	s.process, err = s.space.newProcess(s.expand(s.Command, pairs...))
	return err
}

func (s *seat) kill() {
	if s.process != nil {
		s.process.stop()
		s.process = nil
	}
}

func (s *seat) enter(ctx context.Context) (err error) {
	if len(s.Command) > 0 {
		if s.space, err = newWorkspace(); err != nil {
			return err
		}
		if err := s.copyTo(s.space.work); err != nil {
			return failf("cannot copy its folder to %s (TMPDIR): %w", os.TempDir(), err)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, s.Hang)
	defer cancel()
	s.protocol, err = s.join(ctx, s)
	return err
}

func (s *seat) leave() {
	if s.protocol != nil {
		s.protocol.close()
	}
	if s.kill(); s.space != nil {
		s.space.remove()
	}
}

// Play finishes the record. That means nothing if ctx has ended, or with an error, which is no player's fault.
func (r *Referee) Play(ctx context.Context) error {
	r.setUp()
	defer r.seats[1].leave()
	defer r.seats[0].leave()
	if r.start(ctx, r.seats[0]) && r.start(ctx, r.seats[1]) {
		for r.Game.Reason == "" && r.failure == nil && ctx.Err() == nil {
			r.turn(ctx, r.seats[len(r.Game.Moves)%2])
		}
	}
	return r.failure
}

func (r *Referee) setUp() {
	r.state, r.Game.Sides = r.Entrants[0].rules.start(), cmp.Or(r.Game.Sides, new(Sides))
	for _, move := range r.Opening {
		_ = r.state.play(move)
	}
	r.Game.Opening, r.Game.Moves, r.Game.Seconds = len(r.Opening), append([]string{}, r.Opening...), []float64{}
	for side, e := range r.Entrants {
		r.seats[side], r.Game.Players[side] = &seat{Entrant: e, side: side, seed: r.Seed + uint64(side), state: r.state}, e.Name
	}
}

// start reports whether the game can go on.
func (r *Referee) start(ctx context.Context, s *seat) bool {
	err := s.enter(ctx)
	if r.Game.Taglines[s.side] = s.tagline; err != nil {
		r.blame(s, fmt.Errorf("on starting: %w", err))
	}
	return err == nil
}

func (r *Referee) turn(ctx context.Context, s *seat) {
	defer s.protocol.rest()
	waiting, cancel := context.WithTimeout(ctx, s.Hang)
	defer cancel()
	if err := s.protocol.prepare(waiting, slices.Clip(r.Game.Moves)); err != nil {
		r.blame(s, err)
		return
	}

	wait := s.Limit()
	if s.Overrun == Record {
		wait = s.Hang
	}
	start := time.Now()
	waiting, cancel = context.WithDeadline(ctx, start.Add(wait))
	defer cancel()
	move, err := s.protocol.move(waiting)
	took := time.Since(start)
	r.Game.Seconds = append(r.Game.Seconds, float64(took.Microseconds())/1e6)

	late := errors.Is(err, context.DeadlineExceeded) && s.Overrun != Record || err == nil && took > s.Limit()
	if late {
		r.Game.Overruns[s.side]++
	} else {
		s.forfeited = 0
	}
	switch {
	case late && s.Overrun == ForfeitGame:
		r.lose(s, Overrun, " gave no move within %v", s.Limit())
	case late && s.Overrun == ForfeitMove:
		if s.forfeited++; s.forfeited == MaxForfeitedMoves {
			r.lose(s, Hang, " forfeited %d moves in a row", MaxForfeitedMoves)
		} else {
			r.apply(s, pass)
		}
	case err != nil:
		r.blame(s, err)
	default:
		r.apply(s, move)
	}
}

func (r *Referee) apply(s *seat, move string) {
	if err := r.state.play(move); err != nil {
		r.lose(s, Illegal, " played %s: %v", move, err)
		return
	}
	r.Game.Moves = append(r.Game.Moves, move)
	r.Game.Winner, r.Game.Reason = r.state.outcome()
	if move != pass {
		s.passed = 0
	} else if s.passed++; s.passed == MaxForfeitedMoves {
		r.lose(s, "", " passed %d times in a row", MaxForfeitedMoves)
	}
}

func (r *Referee) blame(s *seat, err error) {
	switch {
	case isFailure(err) && !(r.Strict && isUnrunnable(err)):
		r.failure = fmt.Errorf("player %s: %w", s.Name, err)
	case errors.Is(err, errResigned):
		r.lose(s, "", " resigns")
	case errors.Is(err, context.DeadlineExceeded):
		r.lose(s, Hang, " gave no answer within %v", s.Hang)
	case errors.Is(err, errBadAnswer):
		r.lose(s, Illegal, ": %v", err)
	default:
		r.lose(s, Crash, ": %v", err)
	}
}

// lose ends the game, with a reason that follows the loser's name.
func (r *Referee) lose(s *seat, fault, format string, args ...any) {
	r.Game.Winner, r.Game.Fault, r.Game.Reason = 1-s.side, fault, s.Name+fmt.Sprintf(format, args...)
}
