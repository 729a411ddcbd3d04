package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"runtime"

	"bitply/bench/report"
	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
	"bitply/cmd/internal/progress"
)

var reportCommand = cli.Command{
	Name:     "report",
	Summary:  "Rerun the assignment's experiments, and write their tables and plots.",
	Details:  "The defaults take about four minutes on two cores.",
	Examples: []string{"dc3 report", "dc3 report -out quick -limit 200ms -games 20"},
	Setup: func(flags *flag.FlagSet) func([]string) error {
		r := report.Report{Machine: fmt.Sprintf("%s, %d cores, %s", cli.CPU(), runtime.GOMAXPROCS(0), runtime.Version())}
		flags.StringVar(&r.Dir, "out", "dc3-report", "the `folder` for report.md and the plots")
		cli.Parsed(flags, &r.Limit, "limit", "10s", "the `time` that one search may take", cli.PositiveDuration)
		cli.Parsed(flags, &r.Games, "games", "400", "play `N` games in each match", cli.Between(2, 1_000_000))
		cli.Parsed(flags, &r.MoveTime, "move-time", "3ms", "the `time` for a move in the matches at equal time", cli.PositiveDuration)
		return func([]string) error {
			if err := memory.Require(reportMemory()); err != nil {
				return err
			}
			r.Save = new(cli.Saver).Save
			bar := progress.New("starting", r.Steps())
			r.Progress = func(done int, step string) {
				bar.Describe(fmt.Sprintf("%-34s", step))
				bar.Set(done)
			}
			err := r.Run(cli.Interruptible())
			if err == nil {
				bar.Set(r.Steps())
			}
			bar.End()
			if errors.Is(err, context.Canceled) {
				return fmt.Errorf("interrupted; %s has the experiments that finished", r.Dir)
			} else if err == nil {
				fmt.Println("Wrote", filepath.Join(r.Dir, "report.md"))
			}
			return err
		}
	},
}
