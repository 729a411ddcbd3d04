package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/rules"
	"bitply/search"
)

func setupCalibrate(flags *flag.FlagSet) func(context.Context, string) error {
	size, limits := boardFlag(flags), analysis.Limits{Exhaustive: true}
	count := flags.Int("games", 1000, "games of self-play, each from its own even opening")
	seed := flags.Uint64("seed", 1, "decides the openings")
	flags.Uint64Var(&limits.Playouts, "playouts", 200, "for each move")
	return func(ctx context.Context, network string) error {
		if *count < 1 || limits.Playouts < 1 {
			return errors.New("-games and -playouts must be positive")
		}
		e, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashMB: 16}, NoBook: true, Network: network})
		if err != nil {
			return err
		}
		defer e.Close()
		var games [][]float64
		for _, opening := range evenOpenings(*size, *count, rand.New(rand.NewPCG(*seed, 1))) {
			p := rules.NewPosition(*size)
			for _, name := range opening {
				cell, _ := size.ParseName(name)
				p = p.After(cell)
			}
			if games = append(games, winnersChances(ctx, e, p, limits)); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		fmt.Print(reliability(games))
		return nil
	}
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
			share, margin := meanByGame(won, given)
			text += fmt.Sprintf("given %.0f%%: won %.1f%% ± %.1f of %.0f positions\n", 10*tenths, 100*share, 100*margin, positions)
		}
	}
	return text
}
