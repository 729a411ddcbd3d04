package tablebase

import (
	"context"
	"errors"
	"io/fs"
	"sync"

	"bitply/dc3"
)

// Library finds each board's tablebase when it is first needed: 5x4 is solved on
// the spot, and 7x6 is read from a folder. It is safe for concurrent use, and a
// nil Library has no tablebases.
type Library struct {
	dir    string
	warn   func(error)
	mu     sync.Mutex
	asked  [2]bool
	opened [2]*Tablebase
	failed [2]bool
}

// ErrNotBuilt is the warning that the 7x6 file does not exist.
var ErrNotBuilt = errors.New("there is no 7x6 tablebase")

// NewLibrary returns a Library on dir, or on DefaultDir if dir is empty. If a
// board's tablebase is missing or damaged, warn hears of it, once.
func NewLibrary(dir string, warn func(error)) *Library { return &Library{dir: dir, warn: warn} }

var small = sync.OnceValues(func() (*Tablebase, error) { return Solve(context.Background(), dc3.Small, nil) })

// For returns the board's tablebase, or nil.
func (l *Library) For(board dc3.Board) *Tablebase {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.asked[board] {
		l.asked[board] = true
		var err error
		if l.opened[board], err = l.open(board); err != nil {
			l.warn(err)
		}
	}
	if l.failed[board] {
		return nil
	}
	return l.opened[board]
}

func (l *Library) open(board dc3.Board) (t *Tablebase, err error) {
	if board == dc3.Small {
		return small()
	}
	dir := l.dir
	if dir == "" {
		if dir, err = DefaultDir(); err != nil {
			return nil, errors.Join(ErrNotBuilt, err)
		}
	}
	if t, err = Open(dir, board); errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotBuilt
	}
	return t, err
}

// Reject stops the use of a tablebase whose probe has failed.
func (l *Library) Reject(board dc3.Board, cause error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.failed[board] {
		l.failed[board] = true
		l.warn(cause)
	}
}

// Close unmaps the file, if one was opened.
func (l *Library) Close() error {
	if l == nil || l.opened[dc3.Large] == nil {
		return nil
	}
	return l.opened[dc3.Large].Close()
}
