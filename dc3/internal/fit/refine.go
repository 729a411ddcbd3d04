package main

import (
	"context"
	"log"
	"math"
	"math/rand/v2"

	"bitply/dc3"
	"bitply/dc3/internal/tree"
	"bitply/dc3/tablebase"
	"bitply/search"
)

const (
	openingsPerRound = 12
	nudge            = 24   // points by which each weight is tried up and down
	learningRate     = 0.45 // points moved for each game point gained
	maxPlies         = 120
)

// rounds and depths are smaller on 7x6, where a game costs ten times as much.
var (
	rounds = [...]int{dc3.Small: 14000, dc3.Large: 900}
	depths = [...][]int{dc3.Small: {6, 6, 4}, dc3.Large: {4}}
)

// refine is SPSA: each round nudges all the weights at random, plays that and its
// opposite against the naive heuristic, and moves towards the better one.
func refine(start tree.Weights, tb *tablebase.Tablebase, board dc3.Board, random *rand.Rand) tree.Weights {
	var searchers [2]*search.Searcher
	for i := range searchers {
		var err error
		if searchers[i], err = search.New(search.Options{Threads: 1, HashKB: 16}); err != nil {
			log.Fatal(err)
		}
	}
	drift := make([]float64, len(start.Terms()))
	signs := make([]float64, len(drift))
	shifted := func(by float64) tree.Weights {
		w := start
		for i, term := range w.Terms() {
			*term += int(math.Round(drift[i] + by*signs[i]))
		}
		return w
	}
	for round := range rounds[board] {
		for i := range signs {
			signs[i] = float64(2*random.IntN(2) - 1)
		}
		up, down := shifted(nudge), shifted(-nudge)
		rivals := [2]*tree.Evaluation{tree.NewEvaluation([2]tree.Weights{up, up}), tree.NewEvaluation([2]tree.Weights{down, down})}
		depth, gain := depths[board][round%len(depths[board])], 0.0
		for range openingsPerRound {
			p := undecided(tb, board, random)
			for us := range dc3.Color(2) {
				gain += points(p, us, rivals[0], searchers, depth) - points(p, us, rivals[1], searchers, depth)
			}
		}
		for i := range drift {
			drift[i] += learningRate * (1 - float64(round)/float64(rounds[board])) * gain * signs[i]
		}
	}
	return shifted(0)
}

func points(start dc3.Position, us dc3.Color, ours *tree.Evaluation, searchers [2]*search.Searcher, depth int) float64 {
	evaluations := [2]*tree.Evaluation{tree.Naive, tree.Naive}
	evaluations[us] = ours
	searchers[0].Clear()
	searchers[1].Clear()
	game := dc3.NewGame(start)
	for !game.Outcome().Over() && game.Plies() < maxPlies {
		turn := game.Position().Turn()
		t := tree.New(game, evaluations[turn], false)
		if err := game.Play(t.Move(searchers[turn].Search(context.Background(), t, search.Limits{Depth: depth}).Move)); err != nil {
			log.Fatal(err)
		}
	}
	switch outcome := game.Outcome(); {
	case !outcome.Decisive():
		return 0.5
	case outcome.Winner == us:
		return 1
	}
	return 0
}
