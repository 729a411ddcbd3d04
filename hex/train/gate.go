package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"time"

	"bitply/bench/arena"
	"bitply/bench/stats"
	"bitply/hex/internal/neural"
)

func setupGate(flags *flag.FlagSet) func(context.Context, string) error {
	var p pairing
	p.declare(flags, 20*time.Millisecond)
	against := flags.String("against", "", "the other network's file (default: the built-in one)")
	pairs := flags.Int("pairs", 100, "pairs of games")
	seed := flags.Uint64("seed", 1, "decides the openings")
	simulations := flags.Uint("simulations", 0, "if not 0, the challenger has this many playouts a move, in place of -time")
	parameters := flags.String("parameters", "{}", "the challenger's search parameters, as `JSON`")
	return func(ctx context.Context, path string) error {
		for _, file := range []*string{&path, against} {
			if *file == "" {
				continue
			} else if _, err := neural.Load(*file); err != nil {
				return err
			}
			*file, _ = filepath.Abs(*file) // the players run in folders of their own
		}
		challenger := []string{"-parameters", *parameters}
		if *simulations > 0 {
			challenger = append(challenger, "-time=1h", fmt.Sprint("-playouts=", *simulations))
		}
		match, err := p.match([2][]string{append(challenger, "--", path), {"--", *against}}, *pairs, rand.New(rand.NewPCG(*seed, 0)))
		if err != nil {
			return err
		}
		if err := match.Run(ctx, arena.Plan{Rounds: *pairs, Concurrency: p.threads, Finished: refuseFaults}); err != nil && ctx.Err() == nil {
			return err
		}
		fmt.Println(gateSummary(match.Games))
		return nil
	}
}

// countPairs takes games in order of index, and leaves out those without their pair.
func countPairs(byWins stats.Sample, games []arena.Game) {
	for i, g := range games {
		if i > 0 && games[i-1].Index/2 == g.Index/2 {
			byWins[firstWins(games[i-1])+firstWins(g)]++
		}
	}
}

func gateSummary(games []arena.Game) string {
	pairs := make(stats.Sample, 3)
	var seconds, moves [2]float64
	countPairs(pairs, games)
	for _, g := range games {
		for turn, took := range g.Seconds {
			player := (g.Index + g.Opening + turn) % 2
			seconds[player], moves[player] = seconds[player]+took, moves[player]+1
		}
	}
	if pairs.Size() == 0 {
		return "no pair was finished"
	}
	mean := func(player int) time.Duration {
		return time.Duration(seconds[player] / max(moves[player], 1) * float64(time.Second)).Round(100 * time.Microsecond)
	}
	e := pairs.Estimate()
	return fmt.Sprintf("score %.1f%% ± %.1f (95%%); pairs won %v, split %v, lost %v; a move took %v against %v",
		100*e.Score, 100*max(e.High-e.Score, e.Score-e.Low), pairs[2], pairs[1], pairs[0], mean(0), mean(1))
}
