package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"bitply/cmd/internal/atomicfile"
	"bitply/hex/engine"
)

var errNotRegular = errors.New("it is not a regular file")

// openRegular never waits on a pipe or touches a device.
func openRegular(path string, flag int) (*os.File, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	return os.OpenFile(path, flag|syscall.O_NONBLOCK, 0)
}

// loadState reads one byte more than a state can have, which fails its checksum.
func loadState(path string) ([]byte, error) {
	file, err := openRegular(path, os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, engine.MaxMemoryBytes+1))
}

// saveState replaces the file by a rename, so that a kill leaves the old state or
// the new. Where that is refused, it writes in place and relies on the checksum.
func saveState(path string, state []byte) error {
	file, err := openRegular(path, os.O_WRONLY)
	if err == nil {
		file.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var writing error
	err = atomicfile.Write(path, func(w io.Writer) error {
		_, writing = w.Write(state)
		return writing
	})
	if err == nil || writing != nil { // a full disk would only spoil the old state
		return err
	}
	return os.WriteFile(path, state, 0o644)
}
