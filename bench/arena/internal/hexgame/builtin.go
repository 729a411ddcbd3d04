package hexgame

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"bitply/bench/arena/internal/contest"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/search"
)

func (g Game) builtinEntrant(p contest.Player) (contest.Entrant, error) {
	options := engine.Options{Search: search.Options{Threads: p.Threads}}
	for _, option := range p.Options {
		var err error
		if options.Level, err = engine.ParseLevel(option); err != nil {
			return nil, fmt.Errorf("option=%s: %w", option, err)
		}
	}
	return func(_ context.Context, _ int, seed uint64) (contest.Seat, error) {
		s := &builtinSeat{game: g, now: g.after(nil), random: rand.New(rand.NewPCG(seed, 0))}
		if p.Kind == contest.Random {
			return s, nil
		}
		seeded := options
		seeded.Seed = seed
		var err error
		s.limits = analysis.Limits{Time: p.ThinkingTime(), Depth: p.Depth, Nodes: uint64(p.Nodes)}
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
	limits analysis.Limits
}

func (s *builtinSeat) Prepare(_ context.Context, moves []string) error {
	s.now.catchUp(moves)
	return nil
}

func (s *builtinSeat) Move(ctx context.Context) (string, error) {
	size, limits := s.game.Size, s.limits
	if limits.Time == 0 { // the solver would take a share of any deadline, however far
		untimed, cancel := context.WithCancel(context.WithoutCancel(ctx))
		defer cancel()
		defer context.AfterFunc(ctx, cancel)()
		ctx = untimed
	}
	limits.Banned = s.now.banned()
	switch {
	case s.engine == nil && s.now.maySwap() && s.random.IntN(2) == 0:
		return s.game.swapMove(), nil
	case s.engine == nil:
		return s.now.randomMove(s.random), nil
	case s.game.Swap != "" && s.now.plies == 0:
		return size.Name(s.engine.SwapOpening(ctx, size, limits)), nil
	case s.now.maySwap():
		began := time.Now()
		if s.engine.Swaps(ctx, s.now.position, limits) {
			return s.game.swapMove(), nil
		}
		if limits.Time > 0 {
			limits.Time = max(limits.Time-time.Since(began), time.Microsecond)
		}
	}
	return size.Name(s.engine.Search(ctx, s.now.position, limits).Move), nil
}

func (s *builtinSeat) Close() {
	if s.engine != nil {
		s.engine.Close()
	}
}
