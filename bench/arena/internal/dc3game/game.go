// Package dc3game brings Dynamic Connect-3 to the arena.
package dc3game

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"bitply/bench/arena/internal/contest"
	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// MaxPlies is the length at which a game is called a draw.
const MaxPlies = 1000

// Game is Dynamic Connect-3 on one board.
type Game struct{ Board dc3.Board }

type referee struct{ game *dc3.Game }

// Start implements [contest.Game].
func (g Game) Start() contest.Referee { return referee{dc3.NewGame(g.Board.Start())} }

func (r referee) Play(text string) error {
	move, err := dc3.ParseMove(text)
	if err != nil {
		return err
	}
	return r.game.Play(move)
}

func (r referee) Outcome() (winner int, reason string) {
	switch outcome := r.game.Outcome(); {
	case outcome.Decisive():
		return int(outcome.Winner), outcome.String()
	case outcome.Over():
		return contest.NoWinner, outcome.String()
	case r.game.Plies() >= MaxPlies:
		return contest.NoWinner, fmt.Sprintf("draw after %d plies", MaxPlies)
	}
	return contest.NoWinner, ""
}

const (
	// openingDepth is the search that must leave an opening undecided.
	openingDepth = 12
	// glanceDepth keeps an opening's moves from ending the game outright. Moves that
	// all kept the balance would lead to only a few dozen positions on 5x4.
	glanceDepth = 1
)

// Opening implements [contest.Game].
func (g Game) Opening(random *rand.Rand, plies int) (moves []string, key string) {
	judge, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashKB: 256}})
	if err != nil {
		panic(err) // the settings are valid, so not even a megabyte is free
	}
	defer judge.Close()
	undecided := func(p dc3.Position, depth int) bool {
		return !judge.Search(context.Background(), dc3.NewGame(p), engine.Limits{Depth: depth}).Score.Proved()
	}
	// From a dead end the walk takes back a few moves, and tries others.
	game := dc3.NewGame(g.Board.Start())
	for game.Plies() < plies {
		p, depth := game.Position(), glanceDepth
		if game.Plies() == plies-1 {
			depth = openingDepth
		}
		choices := p.AppendMoves(nil)
		random.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
		if i := slices.IndexFunc(choices, func(m dc3.Move) bool {
			return game.Occurrences(p.After(m)) == 0 && undecided(p.After(m), depth)
		}); i >= 0 {
			_ = game.Play(choices[i]) // legal, being the position's own
			continue
		}
		for range 1 + random.IntN(8) {
			game.Undo()
		}
	}
	for _, move := range game.Moves() {
		moves = append(moves, move.String())
	}
	return moves, game.Position().Compact() + game.Position().Turn().String()
}

// ReadOpening implements [contest.Game].
func (Game) ReadOpening(line string) ([]string, error) {
	return strings.Fields(notMoves.ReplaceAllString(strings.ToUpper(line), " ")), nil
}

// IsTitle implements [contest.Game].
func (Game) IsTitle(line string) bool { return !likeMove.MatchString(line) }

var (
	notMoves = regexp.MustCompile(`[,;"]|\b\d+[.)]`)
	likeMove = regexp.MustCompile(`(?i)\d\s*[nsew]\b`)
)

// Entrant implements [contest.Game].
func (g Game) Entrant(p contest.Player) (contest.Entrant, error) {
	switch {
	case p.Overrun == contest.ForfeitMove:
		return nil, errors.New("overrun=move is for Hex: Dynamic Connect-3 has no pass")
	case p.Kind == contest.Tournament || p.Kind == contest.HTP:
		return nil, fmt.Errorf("proto=%s is for Hex", p.Kind)
	case p.Kind == contest.Server:
		return g.serverEntrant(p), nil
	}
	options, err := g.engineOptions(p)
	if err != nil {
		return nil, err
	}
	return func(_ context.Context, _ int, seed uint64) (contest.Seat, error) {
		s := &builtinSeat{now: referee{dc3.NewGame(g.Board.Start())}, random: rand.New(rand.NewPCG(seed, 0))}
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
		s.engine.Forget() // touches the table, so that page faults are not on the clock
		return s, nil
	}, nil
}

// tablebaseMB covers the 5x4 tablebase, or the 7x6 file's index.
const hashMB, tablebaseMB = 8, 8

// EngineMB implements [contest.Game].
func (Game) EngineMB(p contest.Player) int {
	if slices.ContainsFunc(p.Options, func(option string) bool { return strings.HasPrefix(option, "tablebase") }) {
		return hashMB + p.Threads + tablebaseMB
	}
	return hashMB + p.Threads
}

// engineOptions gives a tablebase only on request, and then insists on it, so
// that a match means the same on every machine.
func (g Game) engineOptions(p contest.Player) (options engine.Options, err error) {
	options.Search = search.Options{Threads: p.Threads, HashMB: hashMB}
	for _, option := range p.Options {
		if name, dir, _ := strings.Cut(option, "="); name == "tablebase" {
			options.Tablebases = tablebase.NewLibrary(dir, func(cause error) { err = cause })
			if tb := options.Tablebases.For(g.Board); tb != nil {
				err = tb.Verify()
			}
		} else {
			options, err = options.With(option)
		}
		if err != nil {
			return options, fmt.Errorf("option=%s: %w", option, err)
		}
	}
	return options, nil
}

// builtinSeat plays at random if it has no engine.
type builtinSeat struct {
	now    referee
	random *rand.Rand
	engine *engine.Engine
	limits engine.Limits
}

func (s *builtinSeat) Prepare(_ context.Context, moves []string) error {
	for _, move := range moves[s.now.game.Plies():] {
		if err := s.now.Play(move); err != nil {
			return err
		}
	}
	return nil
}

func (s *builtinSeat) Move(ctx context.Context) (string, error) {
	if s.engine == nil {
		moves := s.now.game.Position().AppendMoves(nil)
		return moves[s.random.IntN(len(moves))].String(), nil
	}
	return s.engine.Search(ctx, s.now.game, s.limits).Move.String(), nil
}

func (s *builtinSeat) Close() {
	if s.engine != nil {
		s.engine.Close()
	}
}
