package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"bitply/bench/stats"
	"bitply/cmd/internal/cli"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/rules"
	"bitply/hex/selfplay"
)

func runCalibrate(flags *cli.Flags) error {
	size, limits := boardFlag(flags), analysis.Limits{Exhaustive: true}
	wanted := cli.Flag(flags, "games", "1000", "`N` games of self-play, each from its own even opening", positiveCount)
	seed := cli.Flag(flags, "seed", "1", "the `number` that decides the openings", cli.Seed)
	cli.Var(flags, &limits.Playouts, "playouts", "200", "`N` for each move", cli.Between[uint64](1, math.MaxInt32))
	e, err := newEngine(engine.Options{Network: operand(flags)})
	if err != nil {
		return err
	}
	defer e.Close()
	var games [][]float64
	ctx := cli.Interruptible()
	for _, opening := range selfplay.EvenOpenings(*size, *wanted, rand.New(rand.NewPCG(*seed, 1))) {
		p := rules.NewPosition(*size)
		for _, cell := range opening {
			p = p.After(cell)
		}
		if games = append(games, winnersChances(ctx, e, p, limits)); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	fmt.Print(reliability(games))
	return nil
}

// winnersChances plays until the result is proved, and returns what each search gave the winner.
func winnersChances(ctx context.Context, e *engine.Engine, p rules.Position, limits analysis.Limits) (chances []float64) {
	e.Forget()
	for ctx.Err() == nil {
		r := e.Search(ctx, p, limits)
		if !r.Score.Proved() {
			chances, p = append(chances, analysis.Chance(r.Score)), p.After(r.Move)
			continue
		}
		for i := range chances {
			if sameMover := (len(chances)-i)%2 == 0; sameMover != r.Score.IsWin() {
				chances[i] = 1 - chances[i]
			}
		}
		break
	}
	return chances
}

// reliability says how often a side won that was given about 60%, 70%, 80% or 90%.
func reliability(games [][]float64) (text string) {
	for tenths := 6.0; tenths <= 9; tenths++ {
		won, given := make([]float64, len(games)), make([]float64, len(games))
		for i, chances := range games {
			for _, chance := range chances {
				if math.Round(10*max(chance, 1-chance)) == tenths {
					given[i]++
					won[i] += math.Round(chance)
				}
			}
		}
		if positions := floats.Sum(given); positions > 0 {
			text += fmt.Sprintf("given %.0f%%: won %s of %.0f positions\n", 10*tenths, stats.Clustered(won, given).ScoreText(), positions)
		}
	}
	return text
}
