//go:build unix

package child

import (
	"io"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// guard is a shell that clears up when its input ends. The arena holds that input,
// so the guard acts however the arena dies, even by SIGKILL. It leads a process
// group of its own, which a signal to the arena's does not reach.
type guard struct {
	shell    *exec.Cmd
	lifeline io.Closer
}

func newGuard(script string, environment ...string) (*guard, error) {
	shell := exec.Command("/bin/sh", "-c", "trap '' HUP INT TERM; read line; "+script)
	shell.Env, shell.SysProcAttr = append(os.Environ(), environment...), &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := shell.StdinPipe()
	if err == nil {
		err = shell.Start()
	}
	if err != nil {
		return nil, err
	}
	return &guard{shell, lifeline}, nil
}

// guardGroup puts a program, not yet started, in a group that dies with the arena.
func guardGroup(member *exec.Cmd) (*guard, error) {
	g, err := newGuard("kill -9 0")
	if err == nil {
		member.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.shell.Process.Pid}
	}
	return g, err
}

// guardFolder tries twice, since a player may write until its own guard has acted, or make folders read-only.
func guardFolder(path string) (*guard, error) {
	return newGuard(`PATH=/usr/bin:/bin:$PATH; rm -rf "$folder"; sleep 1; find "$folder" -type d -exec chmod 700 {} \; ; rm -rf "$folder"`, "folder="+path)
}

// kill ends the guard and its group. It is safe from reused ids: the group's is
// taken until the guard is reaped.
func (g *guard) kill() {
	_ = unix.Kill(-g.shell.Process.Pid, unix.SIGKILL)
	g.lifeline.Close()
	_ = g.shell.Wait()
}
