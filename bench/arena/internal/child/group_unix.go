//go:build unix

package child

import (
	"fmt"
	"io"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// group is a process group led by a shell that kills the group when its input
// ends. The arena holds that input, so the group dies with it, even by SIGKILL.
type group struct {
	guard    *exec.Cmd
	lifeline io.Closer
}

func newGroup(member *exec.Cmd) (*group, error) {
	guard := exec.Command("/bin/sh", "-c", "read line; kill -9 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guard.StdinPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start a process group: %w", err)
	}
	member.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	return &group{guard, lifeline}, nil
}

// kill is safe from reused ids: the group's is taken until the guard is reaped.
func (g *group) kill() {
	_ = unix.Kill(-g.guard.Process.Pid, unix.SIGKILL)
	g.lifeline.Close()
	_ = g.guard.Wait()
}
