// Package atomicfile replaces files whole.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Write replaces the file at path with what write writes, through a file
// PATH.bitply-part that it renames. After a failure or a kill, path is as it was;
// the next Write removes the part that a kill left. Writes may run side by side.
//
// The file keeps its permissions, and a symbolic link its target. A device or a
// pipe is written in place.
//
// The writer is an unbuffered [os.File]. Write does not wait for the disk: a
// caller that must can sync it. An error from write is returned as it is, unless
// it is the file's own.
func Write(path string, write func(io.Writer) error) error {
	target, old := resolve(path)
	if isSpecial(target, old) {
		return inPlace(path, write)
	}
	part, release, err := createPart(target)
	if target != path && errors.Is(err, fs.ErrPermission) {
		return inPlace(path, write) // a link into a folder that takes no new files
	} else if err != nil {
		return failure(path, err)
	}
	defer release()
	renamed := false
	defer func() {
		if !renamed {
			part.Close()
			os.Remove(part.Name())
		}
	}()
	if old != nil {
		_ = part.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	if err := fill(part, path, write); err != nil {
		return err
	}
	if err := os.Rename(part.Name(), target); err != nil {
		return failure(path, err)
	}
	renamed = true
	return nil
}

// WriteFile is [Write] for some bytes.
func WriteFile(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Try returns the error that [Write] would meet at its start, and changes nothing.
// It is for a file that is written after long work.
func Try(path string) error {
	target, old := resolve(path)
	if old != nil && old.IsDir() {
		return failure(path, syscall.EISDIR)
	} else if isSpecial(target, old) {
		return nil // opening a pipe would end its reader's input
	}
	part, release, err := createPart(target)
	if err == nil {
		defer release()
		return errors.Join(part.Close(), os.Remove(part.Name()))
	} else if target != path && old != nil && errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return failure(path, err)
}

func isSpecial(target string, info fs.FileInfo) bool {
	return info != nil && !info.Mode().IsRegular() || isDescriptor(target)
}

// maxLinks ends a loop of links, which the system then reports.
const maxLinks = 40

// resolve follows links, even to a file that does not exist yet, for which info is nil.
func resolve(path string) (target string, info fs.FileInfo) {
	for links := 0; ; links++ {
		info, err := os.Lstat(path)
		if err != nil {
			return path, nil
		}
		if info.Mode()&fs.ModeSymlink == 0 || links == maxLinks || isDescriptor(path) {
			return path, info
		}
		next, err := os.Readlink(path)
		if err != nil {
			return path, info
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(next) {
			next = dir + next // Join would cancel ".." against a linked folder
		}
		path = next
	}
}

// isDescriptor knows the names of open files, where /dev/stdout leads.
func isDescriptor(path string) bool {
	path = filepath.Clean(path)
	return strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/")
}

func inPlace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644)
	if err != nil {
		return failure(path, err)
	}
	return fill(file, path, write)
}

// fill writes and closes the file. A full network disk may show only at the close.
func fill(file *os.File, path string, write func(io.Writer) error) error {
	err := write(file)
	if closing := file.Close(); err == nil {
		err = closing
	}
	if own := new(fs.PathError); errors.As(err, &own) && own.Path == file.Name() {
		return failure(path, own)
	}
	return err
}

// failure names the file that the caller knows, not its part.
func failure(path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
