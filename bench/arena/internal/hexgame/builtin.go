package hexgame

import (
	"context"
	"fmt"
	"math/rand/v2"

	"bitply/bench/arena/internal/contest"
	"bitply/hex"
	"bitply/hex/engine"
	"bitply/hex/rules"
	"bitply/search"
)

func (g Game) builtinEntrant(p contest.Player) (contest.Entrant, error) {
	if _, err := hex.NewSize(g.Size.Width(), g.Size.Height()); err != nil && p.Kind == contest.Builtin {
		return nil, err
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
	return nil
}

func (s *builtinSeat) Move(ctx context.Context) (string, error) {
	if s.engine == nil {
		return s.now.randomMove(s.random), nil
	}
	p, limits := narrow(s.now.position), s.limits
	for cell := range s.now.banned().All() {
		limits.Banned = limits.Banned.With(int(hex.CellAt(cell.XY())))
	}
	return p.Size().Name(s.engine.Think(ctx, p, limits).Move), nil
}

// narrow returns a position in the engine's types.
func narrow(p rules.Position) hex.Position {
	size, _ := hex.NewSize(p.Size().Width(), p.Size().Height()) // checked with the player
	q := hex.NewPosition(size).WithTurn(hex.Player(p.Turn()))
	for _, player := range []rules.Player{rules.Black, rules.White} {
		for cell := range p.Stones(player).All() {
			q = q.With(hex.Player(player), hex.CellAt(cell.XY()))
		}
	}
	return q
}

func (s *builtinSeat) Close() {
	if s.engine != nil {
		s.engine.Close()
	}
}
