package main

import (
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
	"bitply/hex/engine"
	"bitply/hex/rules"
)

// settings holds the flags of a command that searches.
type settings struct {
	flags    *cli.Flags
	options  engine.Options
	time     time.Duration
	playouts uint64
}

func searchFlags(flags *cli.Flags, defaultTime, timeUsage string) *settings {
	s := &settings{flags: flags}
	cli.Var(flags, &s.time, "time", defaultTime, timeUsage, cli.PositiveDuration)
	cli.Var(flags, &s.playouts, "playouts", "", "stop a search after `N` playouts; one thread then always gives the same answer", cli.Between[uint64](1, 1e9))
	flags.Search(&s.options.Search)
	flags.StringVar(&s.options.Network, "network", "", "search with the network in this `file` (default: the built-in one)")
	return s
}

func (s *settings) withAlgorithm() *settings {
	cli.Var(s.flags, &s.options.AlphaBeta, "search", "mcts", "the search `algorithm`: mcts (best-first) or alphabeta", func(name string) (alphaBeta bool, err error) {
		if alphaBeta = strings.EqualFold(name, "alphabeta"); !alphaBeta && !strings.EqualFold(name, "mcts") {
			err = errors.New("it must be mcts or alphabeta")
		}
		return alphaBeta, err
	})
	return s
}

func (s *settings) withLevel() *settings {
	cli.Var(s.flags, &s.options.Level, "level", "best", "the `strength`: 1 to 10, or beginner, easy, medium, hard or best", engine.ParseLevel)
	s.options.Seed = rand.Uint64()
	return s
}

func (s *settings) withBook() *settings {
	s.flags.BoolVar(&s.options.NoBook, "no-book", "leave out the opening book, and search every position")
	return s
}

func swapFlag(flags *cli.Flags) *bool {
	return flags.Bool("swap", "judge the first two moves by the swap rule")
}

// analysisTime returns -time, whose default yields to any other limit.
func (s *settings) analysisTime() time.Duration {
	if !s.flags.IsSet("time") && (s.playouts > 0 || s.flags.IsSet("depth")) {
		return 0
	}
	return s.time
}

func boardFlag(flags *cli.Flags) *rules.Size {
	return cli.Flag(flags, "board", "11", "the board's `size`, such as 13 or 9x7", rules.ParseSize)
}

// demand is what engines take beside their tables.
func demand(engines int) memory.Demand {
	return memory.Demand{Engines: engines, Fixed: int64(engines) * 2 * memory.MB, PerThread: 2 * memory.MB}
}

// newEngine makes the only engine of a command, if there is memory for it.
func newEngine(options engine.Options) (*engine.Engine, error) {
	if err := demand(1).Require(options.Search); err != nil {
		return nil, err
	}
	return engine.New(options)
}
