package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"

	"bitply/hex/internal/board"
	"bitply/hex/internal/eval"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/solver"
	"bitply/hex/internal/vc"
	"bitply/hex/rules"
)

func setupExam(flags *flag.FlagSet) func(context.Context, string) error {
	count := flags.Int("positions", 300, "of 4 to 9 random stones, which connections alone do not settle")
	return func(ctx context.Context, path string) error {
		network, err := neural.Load(path)
		if err != nil {
			return err
		}
		evaluator, hSearch := eval.NewCache(make([]byte, 64<<10), eval.Running(network)).NewEvaluator(), new(vc.HSearch)
		prover := solver.New(solver.Options{Threads: 1, Memory: make([]byte, 64<<20)})
		moverWins := func(b *board.Board) bool { return rules.Player(prover.Solve(ctx, b, 0, nil).Proof.Winner) == b.Turn }
		random := rand.New(rand.NewPCG(1, 1))
		var asked, rightValues, won, rightMoves int
		for asked < *count && ctx.Err() == nil {
			b := scattered(random)
			if b.Empty.Empty() || hSearch.Connect(&b) != vc.Open {
				continue
			}
			e := evaluator.Evaluate(&b)
			wins := moverWins(&b)
			if asked++; wins == (e.ValueLogit > 0) {
				rightValues++
			}
			if wins {
				best := []uint8{0}
				e.Rank(best, b.Empty.AndNot(b.Vulnerable()))
				b.Play(int(best[0]))
				if won++; !moverWins(&b) {
					rightMoves++
				}
			}
		}
		if ctx.Err() == nil {
			fmt.Printf("the value names the winner in %d of %d positions; the policy's first move wins in %d of the %d won\n", rightValues, asked, rightMoves, won)
		}
		return ctx.Err()
	}
}

func scattered(random *rand.Rand) board.Board {
	p := rules.NewPosition(rules.Square(7))
	for range 4 + random.IntN(6) {
		cells := slices.Collect(p.Empty().All())
		p = p.After(cells[random.IntN(len(cells))])
	}
	return board.New(p)
}
