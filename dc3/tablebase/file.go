package tablebase

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"bitply/dc3"
	"bitply/search/atomicfile"
)

// DamageError says why a file cannot be used as a tablebase.
type DamageError struct {
	Path  string
	Cause error
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("the tablebase %s cannot be used: %v", e.Path, e.Cause)
}

func (e *DamageError) Unwrap() error { return e.Cause }

// DefaultDir returns bitply's folder in the user's cache.
func DefaultDir() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder for the tablebase: %w", err)
	}
	return filepath.Join(cache, "bitply"), nil
}

// Path returns the name of a board's file in dir.
func Path(dir string, board dc3.Board) string {
	return filepath.Join(dir, fmt.Sprintf("dc3-%v.tb", board))
}

// Open maps a board's file in dir. If there is none, the error is [fs.ErrNotExist].
func Open(dir string, board dc3.Board) (*Tablebase, error) {
	path := Path(dir, board)
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &DamageError{path, errors.New("it is not a regular file")}
	case info.Size() == 0:
		return nil, &DamageError{path, errors.New("it is empty")}
	}
	image, unmap, err := mapFile(path)
	if err != nil {
		return nil, &DamageError{path, err}
	}
	t, err := decode(image, board)
	if err != nil {
		return nil, errors.Join(&DamageError{path, err}, unmap())
	}
	t.path, t.unmap = path, unmap
	return t, nil
}

// Build solves a board and writes its file in dir. The file appears whole or not
// at all, so builds may be interrupted or run side by side.
func Build(ctx context.Context, dir string, board dc3.Board, progress func(plies int)) error {
	path := Path(dir, board)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("cannot make the tablebase's folder: %w", err)
	}
	removeAbandoned(dir, filepath.Base(path)+".part")
	if err := atomicfile.Try(path); err != nil {
		return err
	}
	t, err := Solve(ctx, board, progress)
	if err != nil {
		return err
	}
	err = atomicfile.Write(path, func(w io.Writer) error {
		if _, err := w.Write(t.image); err != nil {
			return err
		}
		return w.(*os.File).Sync()
	})
	if err != nil {
		return fmt.Errorf("the tablebase takes %d MB: %w", len(t.image)>>20, err)
	}
	return nil
}

// removeAbandoned deletes what killed builds of version 0.1.0 left. A young file
// may be a live build's.
func removeAbandoned(dir, prefix string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
