package child

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"bitply/bench/arena/internal/contest"
)

// Folder is a temporary folder that does not outlive the arena.
type Folder struct {
	Path  string // absolute, since a player may have another working folder
	guard *guard
}

// NewFolder makes a Folder. Any error is a [contest.Failure].
func NewFolder() (*Folder, error) {
	f, err := newFolder()
	if err != nil {
		return nil, contest.Failf("cannot make a temporary folder in %s (TMPDIR): %w", os.TempDir(), err)
	}
	return f, nil
}

// newFolder starts the guard first, so that the folder is never without one.
func newFolder() (*Folder, error) {
	path, err := filepath.Abs(filepath.Join(os.TempDir(), "bitply-arena-"+rand.Text()[:12]))
	if err != nil {
		return nil, err
	}
	guard, err := guardFolder(path)
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(path, 0o700); err != nil {
		guard.kill()
		return nil, err
	}
	return &Folder{path, guard}, nil
}

// Remove deletes the folder and all that is in it. Call it once.
func (f *Folder) Remove() {
	os.RemoveAll(f.Path)
	f.guard.kill()
}
