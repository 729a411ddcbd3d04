package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"bitply/hex/internal/neural"
	"bitply/hex/internal/samples"
	"bitply/hex/rules"
)

func setupLoop(flags *flag.FlagSet) func(context.Context, string) error {
	options := flags.String("trainer", "", "flags for train.py, such as \"--start hex/train/weights.pt --steps 50000\"")
	play := declarePlayers(flags, max(runtime.GOMAXPROCS(0)/2, 1))
	return func(ctx context.Context, folder string) error {
		if err := os.MkdirAll(samplesFolder(folder), 0o755); err != nil {
			return err
		}
		if err := writeCalibration(folder); err != nil {
			return err
		}
		running, stop := context.WithCancel(ctx)
		defer stop()
		trainer, remove, err := script(running, play.python, "train.py", slices.Concat([]string{"train"}, strings.Fields(*options), []string{"--", folder}))
		if err != nil {
			return err
		}
		defer remove()
		trainer.Stdout = os.Stdout
		played := make(chan error, 1)
		go func() {
			played <- play.run(running, folder)
			stop()
		}()
		err = trainer.Run()
		if running.Err() != nil {
			err = nil
		} else if err != nil {
			err = fmt.Errorf("the trainer failed: %w", err)
		}
		stop()
		return errors.Join(err, <-played)
	}
}

// writeCalibration gives the trainer positions to set the first network's scales by,
// before there are samples. Nothing is learnt from them.
func writeCalibration(folder string) error {
	if _, err := os.Stat(filepath.Join(folder, "weights.pt")); err == nil {
		return nil // the folder is past its first network
	}
	const side, count = 11, 256
	played := playGames(neural.Small(), rules.Square(side), hasty, count)
	return writeFile(filepath.Join(folder, "calibration.samples"), samples.Encode(played))
}
