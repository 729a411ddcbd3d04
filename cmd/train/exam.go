package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bitply/cmd/internal/cli"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/rules"
)

// examinee is a network with its marks so far.
type examinee struct {
	*engine.Engine
	rightValues, rightMoves int
	losses                  []float64 // of each chance, in nats
}

func runExam(flags *cli.Flags) error {
	wanted := cli.Flag(flags, "positions", "300", "`N` positions of 4 to 9 random stones, which connections alone do not settle", positiveCount)
	plausible := flags.Bool("plausible", "take harder positions: a random stone, then 2 to 5 drawn from the built-in policy")
	paths := filepath.SplitList(operand(flags))
	var engines []examinee
	for _, path := range append(paths, "") {
		e, err := newEngine(engine.Options{Network: path})
		if err != nil {
			return err
		}
		defer e.Close()
		engines = append(engines, examinee{Engine: e})
	}
	ctx, examinees, builtIn := cli.Interruptible(), engines[:len(paths)], engines[len(paths)]
	moverWins := func(p rules.Position) bool { return builtIn.Prove(ctx, p, analysis.Job{}).Score.IsWin() }
	random, seen, won := rand.New(rand.NewPCG(1, 1)), map[rules.Position]bool{}, 0
	for len(seen) < *wanted && ctx.Err() == nil {
		p := scattered(random)
		if *plausible {
			p = played(random, builtIn.Engine)
		}
		if c := builtIn.Inspect(p); seen[p] || c.Connected[p.Turn()] || c.MustPlay.Empty() {
			continue
		}
		wins := moverWins(p)
		if seen[p] = true; wins {
			won++
		}
		for i := range examinees {
			examinees[i].answer(p, wins, moverWins)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for i, e := range examinees {
		fmt.Printf("the value names the winner in %d of %d positions; the policy's first move wins in %d of the %d won\n", e.rightValues, len(seen), e.rightMoves, won)
		if len(examinees) > 1 {
			gain, deviation := stat.MeanStdDev(floats.SubTo(slices.Clone(e.losses), e.losses, examinees[0].losses), nil)
			fmt.Printf("  %s: the value's log loss is %.3f, which is %+.3f ± %.3f (95%%) beside the first's\n",
				paths[i], stat.Mean(e.losses, nil), gain, 1.96*deviation/math.Sqrt(float64(len(seen))))
		}
	}
	return nil
}

func (e *examinee) answer(p rules.Position, wins bool, moverWins func(rules.Position) bool) {
	score, moves := e.Policy(p)
	if wins == (score > 0) {
		e.rightValues++
	}
	if !wins {
		score = -score
	} else if !moverWins(p.After(likeliest(moves))) {
		e.rightMoves++
	}
	e.losses = append(e.losses, -math.Log(analysis.Chance(score)))
}

func likeliest(moves []analysis.Candidate) rules.Cell {
	return slices.MaxFunc(moves, func(a, b analysis.Candidate) int { return cmp.Compare(a.Prior, b.Prior) }).Move
}

func scattered(random *rand.Rand) rules.Position {
	p := rules.NewPosition(rules.Square(7))
	for range 4 + random.IntN(6) {
		cells := slices.Collect(p.Empty().All())
		p = p.After(cells[random.IntN(len(cells))])
	}
	return p
}

func played(random *rand.Rand, e *engine.Engine) rules.Position {
	const temperature = 1.5
	p := rules.NewPosition(rules.Square(7)).After(rules.CellAt(random.IntN(7), random.IntN(7)))
	for range 2 + random.IntN(4) {
		if _, moves := e.Policy(p); len(moves) > 0 {
			for i := range moves {
				moves[i].Prior /= math.Pow(random.ExpFloat64(), temperature) // so that the highest is a fair draw
			}
			p = p.After(likeliest(moves))
		}
	}
	return p
}
