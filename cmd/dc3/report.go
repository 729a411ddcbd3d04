package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"bitply/bench/report"
	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
)

var reportCommand = cli.Command{
	Name:     "report",
	Summary:  "Rerun the assignment's experiments, and write their tables and plots.",
	Details:  "The defaults take about four minutes on two cores.",
	Examples: []string{"dc3 report", "dc3 report -out quick -limit 200ms -games 20"},
	Run:      runReport,
}

func runReport(flags *cli.Flags) error {
	r := report.Report{Machine: fmt.Sprintf("%s, %d cores, %s", cli.CPU(), runtime.GOMAXPROCS(0), runtime.Version())}
	flags.StringVar(&r.Dir, "out", "dc3-report", "the `folder` for report.md and the plots")
	cli.Var(flags, &r.Limit, "limit", "10s", "the `time` that one search may take", cli.PositiveDuration)
	cli.Var(flags, &r.Games, "games", "400", "play `N` games in each match", cli.Between(2, 1_000_000))
	cli.Var(flags, &r.MoveTime, "move-time", "3ms", "the `time` for a move in the matches at equal time", cli.PositiveDuration)
	flags.Parse()
	if err := memory.Require(reportMemory()); err != nil {
		return err
	}
	r.Save = new(cli.Saver).Save
	bar := cli.NewBar("starting")
	r.Progress = func(done int, step string) {
		bar.Describe(fmt.Sprintf("%-34s", step))
		bar.Set(done, r.Steps())
	}
	err := r.Run(cli.Interruptible())
	if err == nil {
		bar.Set(r.Steps(), r.Steps())
	}
	bar.End()
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("interrupted; %s has the experiments that finished", r.Dir)
	} else if err == nil {
		fmt.Println("Wrote", filepath.Join(r.Dir, "report.md"))
	}
	return err
}
