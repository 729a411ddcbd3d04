//go:build unix

package arena

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// lock fails only if another process holds the file. Where locks are not
// supported, the match goes ahead without.
func lock(file *os.File) bool {
	err := unix.FcntlFlock(file.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_WRLCK})
	return err != unix.EAGAIN && err != unix.EACCES
}

// orphaned reports whether an open file has no name left. A renamed one has.
func orphaned(file *os.File) bool {
	own, err := file.Stat()
	if err != nil {
		return false
	}
	named, _ := os.Stat(file.Name())
	stat, ok := own.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 0 && !os.SameFile(own, named)
}
