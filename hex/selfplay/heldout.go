package selfplay

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"sync"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

// heldOutFile has games that train label played, which nothing is trained on.
//
//go:embed heldout.games
var heldOutFile []byte

var heldOut = sync.OnceValue(func() []*game {
	games, err := decodeGames(heldOutFile)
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
func gameLosses(network *neural.Network, games []*game, size rules.Size) (policy, value, result, count []float64) {
	evaluator, memory := neural.NewEvaluator(network), make([]byte, shapesOf(size)[0].SampleBytes())
	var out neural.Output
	for _, g := range games {
		if g.Size != size {
			continue
		}
		var sum losses
		var positions float64
		for _, p := range g.All(0) {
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
			sum.Result += logLoss(out.ValueLogit, g.Result(p.turn))
			positions++
		}
		policy, value, result, count = append(policy, sum.Policy), append(value, sum.Value), append(result, sum.Result), append(count, positions)
	}
	return policy, value, result, count
}

func heldOutLosses(network *neural.Network) map[string]losses {
	byBoard := map[string]losses{}
	for _, size := range mainBoards {
		policy, value, result, count := gameLosses(network, heldOut(), size)
		if n := floats.Sum(count); n > 0 {
			byBoard[size.String()] = losses{floats.Sum(policy) / n, floats.Sum(value) / n, floats.Sum(result) / n}
		}
	}
	return byBoard
}

// CompareLosses writes each network's held-out losses, and their differences from the first's.
func CompareLosses(w io.Writer, networks []string) error {
	first := map[rules.Size][3][]float64{}
	for i, path := range networks {
		network, err := neural.Load(path)
		if err != nil {
			return err
		}
		fmt.Fprintln(w, path)
		for _, size := range mainBoards {
			policy, value, result, count := gameLosses(network, heldOut(), size)
			if fmt.Fprintf(w, "  %v", size); i == 0 {
				first[size] = [3][]float64{policy, value, result}
			}
			for kind, sums := range [][]float64{policy, value, result} {
				if fmt.Fprintf(w, "  %s %.4f", [...]string{"policy", "value", "result"}[kind], floats.Sum(sums)/floats.Sum(count)); i > 0 {
					mean, margin := meanByGame(floats.SubTo(sums, sums, first[size][kind]), count)
					fmt.Fprintf(w, " (%+.4f ± %.4f)", mean, margin)
				}
			}
			fmt.Fprintln(w)
		}
	}
	return nil
}

// meanByGame takes each game's sum over so many positions. The positions of a game are far
// from independent, so the 95% margin counts games.
func meanByGame(sums, counts []float64) (mean, margin float64) {
	mean = floats.Sum(sums) / floats.Sum(counts)
	return mean, 1.96 * floats.Norm(floats.AddScaledTo(make([]float64, len(sums)), sums, -mean, counts), 2) / floats.Sum(counts)
}

// Label adds held-out games to a file until it has so many. Without a network's file, it
// plays with the built-in one.
func (p *Players) Label(ctx context.Context, file, networkFile string, count int) (err error) {
	network := neural.Large()
	if networkFile != "" {
		network, err = neural.Load(networkFile)
	}
	if err = errors.Join(err, p.prepare()); err != nil {
		return err
	}
	var games []*game
	if data, err := os.ReadFile(file); err == nil {
		if games, err = decodeGames(data); err != nil {
			return fmt.Errorf("cannot add to %s: %w", file, err)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var saving sync.Mutex
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(p.Threads)
	for i := len(games); i < count && running.Err() == nil; i++ {
		group.Go(func() error {
			player := newPlayer(mainBoards[i%len(mainBoards)], neural.NewEvaluator(network), newRandom(), p.Effort)
			g := player.Play(player.Start())
			saving.Lock()
			defer saving.Unlock()
			games = append(games, g)
			return p.Write(file, encodeGames(games))
		})
	}
	return group.Wait()
}
