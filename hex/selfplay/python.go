package selfplay

import (
	"context"
	"embed"
	"os"
	"os/exec"
	"path/filepath"
)

//go:embed *.py cuda native
var scripts embed.FS

// script prepares one of the scripts to run, from a copy that remove deletes.
func script(ctx context.Context, python, name string, args []string) (cmd *exec.Cmd, remove func(), err error) {
	folder, err := os.MkdirTemp("", "bitply-train")
	if err != nil {
		return nil, nil, err
	}
	remove = func() { _ = os.RemoveAll(folder) }
	if err := os.CopyFS(folder, scripts); err != nil {
		remove()
		return nil, nil, err
	}
	cmd = exec.CommandContext(ctx, python, append([]string{filepath.Join(folder, name)}, args...)...)
	cmd.Stderr = os.Stderr
	// Otherwise glibc maps every tensor afresh, which costs a tenth of the time.
	cmd.Env = append(os.Environ(), "MALLOC_MMAP_THRESHOLD_=1000000000", "MALLOC_TRIM_THRESHOLD_=1000000000")
	return cmd, remove, nil
}
