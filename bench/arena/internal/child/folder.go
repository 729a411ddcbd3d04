package child

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"bitply/bench/arena/internal/contest"
)

// Folder is where one program runs, so that nothing it does there reaches another.
// It holds the program's home and temporary folders, and does not outlive the arena.
type Folder struct {
	Path  string // absolute, since the program has another working folder
	work  string
	guard *guard
}

// NewFolder makes a Folder whose working folder is a copy of the player's. Any error is a [contest.Failure].
func NewFolder(p contest.Player) (*Folder, error) {
	f, err := newFolder()
	if err != nil {
		return nil, err
	}
	if err := f.fill(p); err != nil {
		f.Remove()
		return nil, contest.Failf("cannot copy its folder to %s (TMPDIR): %w", os.TempDir(), err)
	}
	return f, nil
}

func newFolder() (*Folder, error) {
	f := &Folder{}
	if err := f.create(); err != nil {
		return nil, contest.Failf("cannot make a temporary folder in %s (TMPDIR): %w", os.TempDir(), err)
	}
	return f, nil
}

// create starts the guard first, so that the folder is never without one.
func (f *Folder) create() (err error) {
	if f.Path, err = filepath.Abs(filepath.Join(os.TempDir(), "bitply-arena-"+rand.Text()[:12])); err != nil {
		return err
	}
	if f.guard, err = guardFolder(f.Path); err != nil {
		return err
	}
	f.work = filepath.Join(f.Path, "work")
	for _, path := range []string{f.Path, f.work, f.home(), f.temporary()} {
		if err := os.Mkdir(path, 0o700); err != nil {
			f.Remove()
			return err
		}
	}
	return nil
}

func (f *Folder) home() string { return filepath.Join(f.Path, "home") }

func (f *Folder) temporary() string { return filepath.Join(f.Path, "tmp") }

// Remove deletes the folder and all that is in it. Call it once.
func (f *Folder) Remove() {
	if errors.Is(os.RemoveAll(f.Path), fs.ErrPermission) { // some tools, such as Go, make their caches read-only
		_ = filepath.WalkDir(f.Path, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(path, 0o700)
			}
			return nil
		})
		os.RemoveAll(f.Path)
	}
	f.guard.kill()
}
