package main

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bitply/hex/internal/board"
	"bitply/hex/internal/eval"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/solver"
	"bitply/hex/internal/vc"
	"bitply/hex/rules"
)

// examinee is a network with its marks so far.
type examinee struct {
	*eval.Evaluator
	rightValues, rightMoves int
	losses                  []float64 // of each value, in nats
}

func newEvaluator(network *neural.Network) *eval.Evaluator {
	return eval.NewCache(make([]byte, 64<<10), eval.Running(network)).NewEvaluator()
}

func setupExam(flags *flag.FlagSet) func(context.Context, string) error {
	count := flags.Int("positions", 300, "of 4 to 9 random stones, which connections alone do not settle")
	plausible := flags.Bool("plausible", false, "take harder positions: a random stone, then 2 to 5 drawn from the built-in policy")
	return func(ctx context.Context, operand string) error {
		paths := filepath.SplitList(operand)
		examinees := make([]examinee, len(paths))
		for i, path := range paths {
			network, err := neural.Load(path)
			if err != nil {
				return err
			}
			examinees[i].Evaluator = newEvaluator(network)
		}
		hSearch, builtIn := new(vc.HSearch), newEvaluator(neural.Small())
		prover := solver.New(solver.Options{Threads: 1, Memory: make([]byte, 64<<20)})
		moverWins := func(b *board.Board) bool { return rules.Player(prover.Solve(ctx, b, 0, nil).Proof.Winner) == b.Turn }
		random, seen, won := rand.New(rand.NewPCG(1, 1)), map[uint64]bool{}, 0
		for len(seen) < *count && ctx.Err() == nil {
			b := scattered(random)
			if *plausible {
				b = played(random, builtIn)
			}
			if b.Empty.Empty() || seen[b.Key()] || hSearch.Connect(&b) != vc.Open {
				continue
			}
			wins := moverWins(&b)
			if seen[b.Key()] = true; wins {
				won++
			}
			for i := range examinees {
				examinees[i].answer(b, wins, moverWins)
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for i, e := range examinees {
			fmt.Printf("the value names the winner in %d of %d positions; the policy's first move wins in %d of the %d won\n", e.rightValues, len(seen), e.rightMoves, won)
			if len(examinees) > 1 {
				fmt.Printf("  %s: %s\n", paths[i], e.lossBeside(&examinees[0]))
			}
		}
		return nil
	}
}

func (e *examinee) answer(b board.Board, wins bool, moverWins func(*board.Board) bool) {
	entry := e.Evaluate(&b)
	if wins == (entry.ValueLogit > 0) {
		e.rightValues++
	}
	logit := float64(entry.ValueLogit)
	if wins {
		best := []uint8{0}
		entry.Rank(best, b.Empty.AndNot(b.Vulnerable()))
		if b.Play(int(best[0])); !moverWins(&b) {
			e.rightMoves++
		}
		logit = -logit
	}
	e.losses = append(e.losses, math.Log1p(math.Exp(logit)))
}

// lossBeside compares the values' log loss with another's, position by position.
func (e *examinee) lossBeside(first *examinee) string {
	gain, deviation := stat.MeanStdDev(floats.SubTo(slices.Clone(e.losses), e.losses, first.losses), nil)
	return fmt.Sprintf("the value's log loss is %.3f, which is %+.3f ± %.3f (95%%) beside the first's", stat.Mean(e.losses, nil), gain, 1.96*deviation/math.Sqrt(float64(len(e.losses))))
}

func scattered(random *rand.Rand) board.Board {
	p := rules.NewPosition(rules.Square(7))
	for range 4 + random.IntN(6) {
		cells := slices.Collect(p.Empty().All())
		p = p.After(cells[random.IntN(len(cells))])
	}
	return board.New(p)
}

func played(random *rand.Rand, e *eval.Evaluator) board.Board {
	const temperature = 1.5
	b := board.New(rules.NewPosition(rules.Square(7)).After(rules.CellAt(random.IntN(7), random.IntN(7))))
	for left := 2 + random.IntN(4); left > 0 && !b.Empty.Empty(); left-- {
		b.Play(e.Evaluate(&b).Draw(b.Empty, temperature, random))
	}
	return b
}
