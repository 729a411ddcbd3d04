package tablebase

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"bitply/dc3"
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

// Write writes the tablebase's file.
func (t *Tablebase) Write(w io.Writer) error {
	_, err := w.Write(t.image)
	return err
}

// Continues reports whether old sets out to be this board's file, of no later version.
func (t *Tablebase) Continues(old io.Reader) bool {
	var h header
	return binary.Read(old, order, &h) == nil && h.Magic == t.header.Magic && h.Version <= t.header.Version &&
		h.Width == t.header.Width && h.Height == t.header.Height
}
