package child

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"time"
)

const buildTime = 15 * time.Minute

// Build runs a line of the system's shell in a folder itself, with the home and the environment that a player gets.
func Build(ctx context.Context, folder, line string) error {
	f, err := newFolder()
	if err != nil {
		return err
	}
	defer f.Remove()
	if f.work, err = filepath.Abs(folder); err != nil {
		return err
	}
	command := []string{"/bin/sh", "-c", line}
	if runtime.GOOS == "windows" {
		command = []string{"cmd", "/C", line}
	}
	p, err := f.Process(command)
	if err != nil {
		return err
	}
	defer p.Stop()
	if err := p.Start(false); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, buildTime, fmt.Errorf("it took more than %v", buildTime))
	defer cancel()
	if p.Wait(ctx); ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if !p.cmd.ProcessState.Success() {
		return p.Failure("failed")
	}
	return nil
}
