package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"

	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/solver"
	"bitply/hex/internal/vc"
)

func setupExam(flags *flag.FlagSet) func(context.Context, string) error {
	count := flags.Int("positions", 300, "of 4 to 9 random stones, which connections alone do not settle")
	return func(ctx context.Context, path string) error {
		network, err := neural.Load(path)
		if err != nil {
			return err
		}
		evaluator, survey := neural.NewEvaluator(network), new(vc.Survey)
		prover := solver.New(solver.Options{Threads: 1, TableBytes: 64 << 20})
		moverWins := func(b *board.Board) bool { return hex.Player(prover.Solve(ctx, b, 0, nil).Proof.Winner) == b.Turn }
		random := rand.New(rand.NewPCG(1, 1))
		var asked, rightValues, won, rightMoves int
		for asked < *count && ctx.Err() == nil {
			b := scattered(random)
			if _, over := decided(&b, survey); over {
				continue
			}
			var j neural.Judgement
			evaluator.Judge(&b, &j)
			wins := moverWins(&b)
			if asked++; wins == (j.Odds > 0) {
				rightValues++
			}
			if wins {
				best := []uint8{0}
				j.Rank(best, j.Moves)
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
	p := hex.NewPosition(hex.Square(7))
	for range 4 + random.IntN(6) {
		cells := slices.Collect(p.Empty().Cells())
		p = p.After(hex.Cell(cells[random.IntN(len(cells))]))
	}
	return board.New(p)
}
