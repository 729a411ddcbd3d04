//go:build unix && !aix && (!solaris || illumos)

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// hold locks the named file until release, which is never nil, or the death of
// the process. Any error but errHeld means that the file takes no lock.
func hold(name string) (release func(), err error) {
	file, err := os.OpenFile(name, os.O_WRONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return func() {}, errHeld
	} else if err != nil {
		return func() {}, err
	}
	err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if err == syscall.EWOULDBLOCK || !isNamed(file, name) {
		err = errHeld
	}
	return func() { file.Close() }, err
}
