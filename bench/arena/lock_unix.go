//go:build unix

package arena

import (
	"os"

	"golang.org/x/sys/unix"
)

// lock fails only if another process holds the file. Where locks are not
// supported, the match goes ahead without.
func lock(file *os.File) bool {
	err := unix.FcntlFlock(file.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_WRLCK})
	return err != unix.EAGAIN && err != unix.EACCES
}
