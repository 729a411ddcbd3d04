package tournament

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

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
// the new. Where that is refused, or would break a link, it writes in place and
// relies on the checksum.
func saveState(path string, state []byte) error {
	file, err := openRegular(path, os.O_WRONLY)
	if err == nil {
		file.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if info, err := os.Lstat(path); err != nil || info.Mode().IsRegular() {
		if replace(path, state) == nil {
			return nil
		}
	}
	return os.WriteFile(path, state, 0o644)
}

// replace always uses the same name beside path, so that kills leave no pile of files.
func replace(path string, state []byte) error {
	part := path + ".bitply-part"
	_ = os.Remove(part)
	file, err := os.OpenFile(part, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	defer os.Remove(part)
	_, err = file.Write(state)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(part, path)
}
