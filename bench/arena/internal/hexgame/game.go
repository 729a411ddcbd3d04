// Package hexgame brings Hex to the arena. Moves are HTP names.
package hexgame

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"bitply/bench/arena/internal/contest"
	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/engine"
	"bitply/hex/tournament"
	"bitply/search"
)

// Game is Hex under the tournament's rules: no swap, and no first move on the centre.
type Game struct{ Size hex.Size }

type referee struct {
	position hex.Position
	plies    int
}

// Start implements [contest.Game].
func (g Game) Start() contest.Referee { return g.after(nil) }

// after replays moves that a referee has accepted.
func (g Game) after(moves []string) *referee {
	r := &referee{position: hex.NewPosition(g.Size)}
	for _, move := range moves {
		_ = r.Play(move)
	}
	return r
}

func (r *referee) banned() bitboard.Set128 { return tournament.FirstMoveBan(r.position, r.plies+1) }

func (r *referee) Play(move string) error {
	next := r.position.WithTurn(r.position.Turn().Other())
	if move != contest.Pass {
		cell, err := r.position.Size().ParseName(move)
		if err == nil {
			err = r.position.Check(cell)
		}
		if err != nil {
			return err
		}
		if r.banned().Has(int(cell)) {
			return errors.New("the first move may not take the centre")
		}
		next = r.position.After(cell)
	}
	r.position, r.plies = next, r.plies+1
	return nil
}

func (r *referee) Outcome() (winner int, reason string) {
	if player, over := r.position.Winner(); over {
		return int(player), player.String() + " joins its edges"
	}
	return contest.NoWinner, ""
}

func (r *referee) randomMove(random *rand.Rand) string {
	cells := slices.Collect(r.position.Empty().AndNot(r.banned()).Cells())
	return r.position.Size().Name(hex.Cell(cells[random.IntN(len(cells))]))
}

// Opening implements [contest.Game]. It stops short of a win in one.
func (g Game) Opening(random *rand.Rand, plies int) (moves []string, key string) {
	r := g.after(nil)
	for len(moves) < plies && r.position.WinningCells(r.position.Turn()).Empty() {
		moves = append(moves, r.randomMove(random))
		r = g.after(moves)
	}
	return moves, r.position.String()
}

// Entrant implements [contest.Game].
func (g Game) Entrant(p contest.Player) (contest.Entrant, error) {
	switch p.Kind {
	case contest.Tournament:
		return g.tournamentEntrant(p), nil
	case contest.HTP:
		return g.htpEntrant(p), nil
	case contest.Server:
		return nil, errors.New("proto=server is for Dynamic Connect-3")
	}
	options := engine.Options{Search: search.Options{Threads: p.Threads}}
	for _, option := range p.Options {
		var err error
		if options.Level, err = engine.ParseLevel(option); err != nil {
			return nil, fmt.Errorf("option=%s: %w", option, err)
		}
	}
	return func(_ context.Context, _ int, seed uint64) (contest.Seat, error) {
		s := &builtinSeat{game: g, random: rand.New(rand.NewPCG(seed, 0))}
		if p.Kind == contest.Random {
			return s, nil
		}
		seeded := options
		seeded.Seed = seed
		var err error
		s.limits = engine.Limits{Time: p.ThinkingTime(), Depth: p.Depth, Nodes: uint64(p.Nodes)}
		if s.engine, err = engine.New(seeded); err != nil {
			return nil, contest.Failf("cannot make its engine: %w", err)
		}
		return s, nil
	}, nil
}

// EngineMB implements [contest.Game].
func (Game) EngineMB(p contest.Player) int { return search.DefaultHashMB + 2 + 2*p.Threads }

// builtinSeat plays at random if it has no engine.
type builtinSeat struct {
	game   Game
	now    *referee
	random *rand.Rand
	engine *engine.Engine
	limits engine.Limits
}

func (s *builtinSeat) Prepare(_ context.Context, moves []string) error {
	s.now = s.game.after(moves)
	s.limits.Banned = s.now.banned()
	return nil
}

func (s *builtinSeat) Move(ctx context.Context) (string, error) {
	if s.engine == nil {
		return s.now.randomMove(s.random), nil
	}
	return s.game.Size.Name(s.engine.Think(ctx, s.now.position, s.limits).Move), nil
}

func (s *builtinSeat) Close() {
	if s.engine != nil {
		s.engine.Close()
	}
}
