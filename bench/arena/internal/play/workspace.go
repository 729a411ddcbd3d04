package play

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// workspace holds one program's working, home and temporary folders, so that nothing
// it does there reaches another. It does not outlive the arena.
type workspace struct {
	root, work string // absolute
	guard      *guard
}

// newWorkspace starts the guard first, so that the folder is never without one.
func newWorkspace() (*workspace, error) {
	root, err := filepath.Abs(filepath.Join(os.TempDir(), "bitply-arena-"+rand.Text()[:12]))
	w := &workspace{root: root, work: filepath.Join(root, "work")}
	if err == nil {
		w.guard, err = guardFolder(root)
	}
	if err == nil {
		if err = cmp.Or(os.Mkdir(root, 0o700), os.Mkdir(w.work, 0o700), os.Mkdir(w.path("home"), 0o700), os.Mkdir(w.path("tmp"), 0o700)); err == nil {
			return w, nil
		}
		w.remove()
	}
	return nil, failf("cannot make a temporary folder in %s (TMPDIR): %w", os.TempDir(), err)
}

func (w *workspace) path(name string) string { return filepath.Join(w.root, name) }

func (w *workspace) remove() {
	if errors.Is(os.RemoveAll(w.root), fs.ErrPermission) { // some tools, such as Go, make their caches read-only
		_ = filepath.WalkDir(w.root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(path, 0o700)
			}
			return nil
		})
		os.RemoveAll(w.root)
	}
	w.guard.kill()
}

// passedOn are the variables that find programs and their libraries, or set the language. Any other may hold a secret.
var passedOn = strings.Fields(`PATH LANG LC_ALL LC_CTYPE TZ LD_LIBRARY_PATH DYLD_LIBRARY_PATH JAVA_HOME CLASSPATH NODE_PATH
	PYTHONHOME PYTHONPATH VIRTUAL_ENV CONDA_PREFIX PYENV_VERSION CUDA_VISIBLE_DEVICES BITPLY_KERNEL SYSTEMROOT COMSPEC PATHEXT`)

// inHome are the variables of tools that would otherwise look for themselves in the program's empty home.
var inHome = map[string]string{"PYTHONUSERBASE": ".local", "RUSTUP_HOME": ".rustup", "GOPATH": "go"}

func (w *workspace) environment() []string {
	variables := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.Contains(passedOn, strings.ToUpper(name))
	})
	if home, err := os.UserHomeDir(); err == nil {
		for name, place := range inHome {
			variables = append(variables, name+"="+cmp.Or(os.Getenv(name), filepath.Join(home, place)))
		}
	}
	home, tmp := w.path("home"), w.path("tmp")
	return append(variables, "PWD="+w.work, "HOME="+home, "USERPROFILE="+home, "LOCALAPPDATA="+home, "TMPDIR="+tmp, "TEMP="+tmp, "TMP="+tmp)
}

const buildTime = 15 * time.Minute

// Build runs a line of the system's shell in a folder itself, with the home and the environment that a player gets.
func Build(folder, line string) error {
	w, err := newWorkspace()
	if err != nil {
		return err
	}
	defer w.remove()
	if w.work, err = filepath.Abs(folder); err != nil {
		return err
	}
	command := []string{"/bin/sh", "-c", line}
	if runtime.GOOS == "windows" {
		command = []string{"cmd", "/C", line}
	}
	p, err := w.newProcess(command)
	if err != nil {
		return err
	}
	defer p.stop()
	if err := p.start(false); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), buildTime)
	defer cancel()
	if p.wait(ctx); ctx.Err() != nil {
		return fmt.Errorf("it took more than %v", buildTime)
	} else if !p.cmd.ProcessState.Success() {
		return p.crash("failed")
	}
	return nil
}
