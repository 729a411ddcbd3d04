package tablebase

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"bitply/dc3"
)

// Library finds each board's tablebase when it is first needed: 5x4 is solved on
// the spot, and 7x6 is read from a folder. It is safe for concurrent use, and a
// nil Library has no tablebases and no book.
type Library struct {
	dir            string
	warn           func(error)
	opened, warned sync.Once
	large          *Tablebase
	err            error // why large is nil
}

// ErrNotBuilt is the warning that the 7x6 file does not exist.
var ErrNotBuilt = errors.New("there is no 7x6 tablebase")

// NewLibrary returns a Library on the folder dir, which may be empty as in [Path].
// If the 7x6 file is missing or damaged, warn hears of it, once.
func NewLibrary(dir string, warn func(error)) *Library { return &Library{dir: dir, warn: warn} }

// Path returns the name of the 7x6 file in dir, or if that is empty, in the user's cache.
func Path(dir string) (string, error) {
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no cache folder for the tablebase: %w", err)
		}
		dir = filepath.Join(cache, "bitply")
	}
	return filepath.Join(dir, "dc3-7x6.tb"), nil
}

var small = sync.OnceValue(func() *Tablebase {
	t, _ := Solve(context.Background(), dc3.Small, nil) // it fails only if it is cancelled
	return t
})

// For returns the board's tablebase, or nil if that is missing or a probe has found it damaged.
func (l *Library) For(board dc3.Board) *Tablebase {
	if l == nil {
		return nil
	} else if board == dc3.Small {
		return small()
	}
	l.opened.Do(func() {
		if path, err := Path(l.dir); err != nil {
			l.err = errors.Join(ErrNotBuilt, err)
		} else if l.large, l.err = Open(path, board); errors.Is(l.err, os.ErrNotExist) {
			l.err = ErrNotBuilt
		}
	})
	err := l.err
	if err == nil {
		err = l.large.Err()
	}
	if err != nil {
		l.warned.Do(func() { l.warn(err) })
		return nil
	}
	return l.large
}

// Book returns the board's built-in book, or nil.
func (l *Library) Book(board dc3.Board) *Book {
	if l == nil || board != dc3.Large {
		return nil
	}
	return builtIn()
}

// Close unmaps the file, if one was opened.
func (l *Library) Close() error {
	if l == nil {
		return nil
	}
	return l.large.Close()
}
