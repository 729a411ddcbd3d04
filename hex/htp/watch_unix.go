//go:build unix

package htp

import (
	"context"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// watchReader calls gone once nothing can read out any more. The end of the input does
// not say that the controller has gone, since a piped script still wants its answers.
func watchReader(ctx context.Context, out io.Writer, gone func()) {
	for file, isFile := out.(*os.File); isFile && ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
		state := []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLOUT}}
		if _, err := unix.Poll(state, 0); err == nil && state[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0 {
			gone()
		}
	}
}
