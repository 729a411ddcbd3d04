package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"time"

	"bitply/bench/arena"
	"bitply/bench/stats"
	"bitply/cmd/internal/cli"
	"bitply/hex/engine"
	"bitply/hex/rules"
	"bitply/hex/selfplay"
)

func runGate(flags *cli.Flags) error {
	p := declarePairing(flags, "20ms")
	against := flags.String("against", "", "the other network's `file` (default: the built-in one)")
	pairs := cli.Flag(flags, "pairs", "100", "`N` pairs of games", positiveCount)
	seed := cli.Flag(flags, "seed", "1", "the `number` that decides the openings", cli.Seed)
	simulations := cli.Flag(flags, "simulations", "", "give the challenger `N` playouts a move, in place of -time", count)
	parameters := flags.String("parameters", "{}", "the challenger's search parameters, as `JSON`")
	players := [2][]string{{"--", operand(flags)}, {"--", *against}}
	for _, args := range players {
		e, err := newEngine(engine.Options{Network: args[1]})
		if err != nil {
			return err
		}
		if e.Close(); args[1] != "" {
			args[1], _ = filepath.Abs(args[1]) // the players run in folders of their own
		}
	}
	if players[0] = slices.Insert(players[0], 0, "-parameters", *parameters); *simulations > 0 {
		players[0] = slices.Insert(players[0], 0, "-time=1h", fmt.Sprint("-playouts=", *simulations))
	}
	ctx := cli.Interruptible()
	games, err := p.play(ctx, players, *pairs, *seed)
	if err != nil && ctx.Err() == nil {
		return err
	}
	fmt.Println(gateSummary(games))
	return nil
}

// gateMatch is a loop's gate.
func gateMatch(ctx context.Context, challenger, best string, boards []rules.Size, threads int) (selfplay.Gate, error) {
	const pairsOnEach, playouts = 50, 150
	pairs := make(stats.Sample, 3)
	for _, size := range boards {
		games, err := pairing{size: &size, threads: threads, playouts: playouts}.play(ctx, [2][]string{{"--", challenger}, {"--", best}}, pairsOnEach, rand.Uint64())
		if err != nil {
			return selfplay.Gate{}, err
		}
		countPairs(pairs, games)
	}
	e := pairs.Estimate()
	return selfplay.Gate{Games: 2 * pairs.Size(), Score: e.Score, Low: e.Low, High: e.High}, nil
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
	return fmt.Sprintf("score %v (95%% interval); pairs won %v, split %v, lost %v; a move took %v against %v",
		pairs.Estimate().ScoreText(), pairs[2], pairs[1], pairs[0], mean(0), mean(1))
}
