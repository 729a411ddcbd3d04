//go:build unix

package cli

import (
	"log"
	"os"

	"golang.org/x/sys/unix"
)

// firstStderr is kept from the collector, which would close descriptor 2.
var firstStderr = os.Stderr

// outliveStderr moves os.Stderr to another descriptor. Go ends the process when
// a write to descriptor 1 or 2 finds a closed pipe; on any other, the write just
// fails. So "| head" still ends a command, and a lost log does not.
func outliveStderr() {
	if fd, err := unix.Dup(unix.Stderr); err == nil {
		unix.CloseOnExec(fd)
		os.Stderr = os.NewFile(uintptr(fd), firstStderr.Name())
		log.SetOutput(os.Stderr)
	}
}
