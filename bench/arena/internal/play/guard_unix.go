//go:build unix

package play

import (
	"io"
	"os"
	"os/exec"
	"syscall"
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
	return &guard{shell, lifeline}, err
}

// guardGroup starts a process group that dies with the arena.
func guardGroup() (*guard, error) { return newGuard("kill -9 0") }

// member returns what puts a program in the guard's group.
func (g *guard) member() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pgid: g.shell.Process.Pid}
}

// guardFolder tries twice, since a player may write until its own guard has acted, or make folders read-only.
func guardFolder(path string) (*guard, error) {
	return newGuard(`PATH=/usr/bin:/bin:$PATH; rm -rf "$folder"; sleep 1; find "$folder" -type d -exec chmod 700 {} \; ; rm -rf "$folder"`, "folder="+path)
}

// kill ends the guard and its group. It is safe from reused ids: the group's is
// taken until the guard is reaped.
func (g *guard) kill() {
	_ = syscall.Kill(-g.shell.Process.Pid, syscall.SIGKILL)
	g.lifeline.Close()
	_ = g.shell.Wait()
}
