package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

//go:embed train.py
var script string

func setupLoop(flags *flag.FlagSet) func(context.Context, string) error {
	python := flags.String("python", "python3", "a Python that has PyTorch and NumPy")
	options := flags.String("trainer", "", "flags for train.py, such as \"--start hex/train/weights.pt --steps 50000\"")
	play := declarePlayers(flags, max(runtime.GOMAXPROCS(0)/2, 1))
	return func(ctx context.Context, folder string) error {
		if err := os.MkdirAll(samplesFolder(folder), 0o755); err != nil {
			return err
		}
		running, stop := context.WithCancel(ctx)
		played := make(chan error, 1)
		go func() {
			played <- play.run(running, folder)
			stop()
		}()
		trainer := exec.CommandContext(running, *python, append(append([]string{"-", "train"}, strings.Fields(*options)...), "--", folder)...)
		trainer.Stdin, trainer.Stdout, trainer.Stderr = strings.NewReader(script), os.Stdout, os.Stderr
		// Otherwise glibc maps every tensor afresh, which costs a tenth of the time.
		trainer.Env = append(os.Environ(), "MALLOC_MMAP_THRESHOLD_=1000000000", "MALLOC_TRIM_THRESHOLD_=1000000000")
		err := trainer.Run()
		if running.Err() != nil {
			err = nil
		} else if err != nil {
			err = fmt.Errorf("the trainer failed: %w", err)
		}
		stop()
		return errors.Join(err, <-played)
	}
}
