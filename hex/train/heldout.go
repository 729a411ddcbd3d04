package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"bitply/hex/internal/neural"
	"bitply/hex/internal/selfplay"
	"bitply/hex/rules"
)

// heldOutFile has games that train label played, which nothing is trained on.
//
//go:embed heldout.games
var heldOutFile []byte

var heldOut = sync.OnceValue(func() []*selfplay.Game {
	games, err := selfplay.Decode(heldOutFile)
	if err != nil {
		panic("the held-out games are damaged: " + err.Error())
	}
	return games
})

// logLoss is that of some log-odds against a value from -1 to 1.
func logLoss(odds, value float32) float64 {
	return math.Log1p(math.Exp(float64(odds))) - float64(odds*(value+1)/2)
}

// gameLosses returns, for each of a board's games, the sums of its positions' losses, and
// the count of those positions.
func gameLosses(network *neural.Network, games []*selfplay.Game, size rules.Size) (policy, value, result, count []float64) {
	evaluator, memory := neural.NewEvaluator(network), make([]byte, selfplay.Shapes(size)[0].SampleBytes())
	var out neural.Output
	for _, g := range games {
		if g.Size != size {
			continue
		}
		var sum losses
		var positions float64
		for _, p := range g.All() {
			s, found := p.Sample(memory)
			if !found {
				continue
			}
			grid := s.Grid()
			evaluator.Evaluate(grid, &out)
			var logits []float64
			var mass float64
			for i := range s.Columns * s.Rows {
				if logit := float64(out.Logits[grid.Place(i%s.Columns, i/s.Columns)]); s.Open(i) {
					if logits = append(logits, logit); s.Share(i) > 0 {
						sum.Policy, mass = sum.Policy+s.Share(i)*(math.Log(s.Share(i))-logit), mass+s.Share(i)
					}
				}
			}
			sum.Policy += mass * floats.LogSumExp(logits)
			sum.Value += logLoss(out.ValueLogit, s.Value())
			sum.Result += logLoss(out.ValueLogit, p.Result())
			positions++
		}
		policy, value, result, count = append(policy, sum.Policy), append(value, sum.Value), append(result, sum.Result), append(count, positions)
	}
	return policy, value, result, count
}

func heldOutLosses(network *neural.Network) map[string]losses {
	byBoard := map[string]losses{}
	for _, side := range mainSides {
		policy, value, result, count := gameLosses(network, heldOut(), rules.Square(side))
		if n := floats.Sum(count); n > 0 {
			byBoard[rules.Square(side).String()] = losses{floats.Sum(policy) / n, floats.Sum(value) / n, floats.Sum(result) / n}
		}
	}
	return byBoard
}

func setupLosses(*flag.FlagSet) func(context.Context, string) error {
	return func(_ context.Context, operand string) error {
		first := map[[2]int][]float64{}
		for i, path := range filepath.SplitList(operand) {
			network, err := neural.Load(path)
			if err != nil {
				return err
			}
			fmt.Println(path)
			for _, side := range mainSides {
				policy, value, result, count := gameLosses(network, heldOut(), rules.Square(side))
				fmt.Printf("  %v", rules.Square(side))
				for kind, sums := range [][]float64{policy, value, result} {
					fmt.Printf("  %s %.4f", [...]string{"policy", "value", "result"}[kind], floats.Sum(sums)/floats.Sum(count))
					if key := [2]int{side, kind}; i == 0 {
						first[key] = sums
					} else {
						floats.Sub(sums, first[key])
						mean, margin := meanByGame(sums, count)
						fmt.Printf(" (%+.4f ± %.4f)", mean, margin)
					}
				}
				fmt.Println()
			}
		}
		return nil
	}
}

// meanByGame takes each game's sum over so many positions. The positions of a game are far
// from independent, so the 95% margin counts games.
func meanByGame(sums, counts []float64) (mean, margin float64) {
	mean = floats.Sum(sums) / floats.Sum(counts)
	return mean, 1.96 * floats.Norm(floats.AddScaledTo(make([]float64, len(sums)), sums, -mean, counts), 2) / floats.Sum(counts)
}

func setupLabel(flags *flag.FlagSet) func(context.Context, string) error {
	var effort selfplay.Effort
	path := flags.String("network", "", "the network's `file` (default: the built-in one)")
	count := flags.Int("games", 240, "games, counting those in the file")
	flags.IntVar(&effort.Visits, "visits", 600, "for each move")
	flags.IntVar(&effort.Expansions, "expansions", 1000, "the solver's, for each position")
	return func(ctx context.Context, file string) (err error) {
		network := neural.Large()
		if *path != "" {
			network, err = neural.Load(*path)
		}
		if err = errors.Join(err, checkEffort(effort)); err != nil {
			return err
		}
		var games []*selfplay.Game
		if data, err := os.ReadFile(file); err == nil {
			if games, err = selfplay.Decode(data); err != nil {
				return fmt.Errorf("cannot add to %s: %w", file, err)
			}
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		var saving sync.Mutex
		group, running := errgroup.WithContext(ctx)
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i := len(games); i < *count && running.Err() == nil; i++ {
			group.Go(func() error {
				player := selfplay.NewPlayer(rules.Square(mainSides[i%len(mainSides)]), neural.NewEvaluator(network), newRandom(), effort)
				g := player.Play(player.Start())
				saving.Lock()
				defer saving.Unlock()
				games = append(games, g)
				return writeFile(file, selfplay.Encode(games))
			})
		}
		return group.Wait()
	}
}
