//go:build unix

package cli

import (
	"os"

	"golang.org/x/sys/unix"
)

// isLocked reports whether another process has a record lock on the file, as the
// arena has on a running match.
func isLocked(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	holder := unix.Flock_t{Type: unix.F_WRLCK}
	return unix.FcntlFlock(file.Fd(), unix.F_GETLK, &holder) == nil && holder.Type != unix.F_UNLCK
}

// lock marks a file as in use until unlock. Where locks are not supported, the
// game goes ahead without.
func lock(path string) (unlock func()) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return func() {}
	}
	file, err := os.Open(path)
	if err != nil {
		return func() {}
	}
	_ = unix.FcntlFlock(file.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_RDLCK})
	return func() { file.Close() }
}
