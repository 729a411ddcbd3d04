//go:build unix

package htp

import (
	"context"
	"io"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// watchReader calls gone once nothing can read out any more. The end of the input does
// not say that the controller has gone, since a piped script still wants its answers.
func watchReader(ctx context.Context, out io.Writer, gone func()) {
	file, isFile := out.(syscall.Conn)
	if !isFile {
		return
	}
	raw, err := file.SyscallConn()
	for ticks := time.Tick(200 * time.Millisecond); err == nil; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		err = raw.Control(func(descriptor uintptr) {
			state := []unix.PollFd{{Fd: int32(descriptor), Events: unix.POLLOUT}}
			if _, err := unix.Poll(state, 0); err == nil && state[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0 {
				gone()
			}
		})
	}
}
