package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"bitply/bench/report"
	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/search"
)

func runBench(flags *cli.Flags) error {
	bench := flags.Bench()
	flags.Parse()
	return bench.Run(memory.Demand{PerThread: threadMemory}, "plain Go",
		benchCase(dc3.Small, "", 11),
		benchCase(dc3.Small, "", 40),
		benchCase(dc3.Large, "", 16),
		benchCase(dc3.Large, "22E", 15),
		benchCase(dc3.Large, "24E", 15),
	)
}

func benchCase(board dc3.Board, opening string, depth int) cli.BenchCase {
	name := strings.Join(strings.Fields(fmt.Sprintf("%v %s depth %d", board, opening, depth)), " ")
	return cli.BenchCase{Name: name, Run: func(options search.Options) (uint64, time.Duration, error) {
		game := dc3.NewGame(board.Start())
		moves, misread := dc3.AppendParsedMoves(nil, opening)
		e, err := engine.New(engine.Options{Search: options})
		if err = errors.Join(misread, game.Play(moves...), err); err != nil {
			return 0, 0, err
		}
		e.Forget() // touches the table's pages before the clock starts
		r := e.Search(context.Background(), game, engine.Limits{Depth: depth})
		return r.Nodes, r.Elapsed, e.Close()
	}}
}

var reportCommand = cli.Command{
	Name: "report", Run: runReport,
	Summary:  "Rerun the assignment's experiments, and write their tables and plots.",
	Details:  "The defaults take about four minutes on two cores.",
	Examples: []string{"dc3 report", "dc3 report -out quick -limit 200ms -games 20"},
}

func runReport(flags *cli.Flags) error {
	cores := runtime.GOMAXPROCS(0)
	r := report.Report{Machine: fmt.Sprintf("%s, %d cores, %s", cli.CPU(), cores, runtime.Version()), Save: new(cli.Saver).Save}
	flags.StringVar(&r.Dir, "out", "dc3-report", "the `folder` for report.md and the plots")
	cli.Var(flags, &r.Limit, "limit", "10s", "the `time` that one search may take", cli.PositiveDuration)
	cli.Var(flags, &r.Games, "games", "400", "play `N` games in each match", cli.Between(2, 1_000_000))
	cli.Var(flags, &r.MoveTime, "move-time", "3ms", "the `time` for a move in the matches at equal time", cli.PositiveDuration)
	flags.Parse()
	// The plots, and the larger of one search on every core and a game of two 8 MB engines on each.
	if err := memory.Require(int64(16+max(search.DefaultHashMB, 18*cores)) * memory.MB); err != nil {
		return err
	}
	bar := cli.NewBar("starting")
	r.Progress = func(done, total int, step string) {
		bar.Set(done, total)
		bar.Describe(fmt.Sprintf("%-34s", step))
	}
	err := r.Run(cli.Interruptible())
	if bar.End(); errors.Is(err, context.Canceled) {
		return fmt.Errorf("interrupted; %s has the experiments that finished", r.Dir)
	} else if err == nil {
		fmt.Println("Wrote", filepath.Join(r.Dir, "report.md"))
	}
	return err
}
