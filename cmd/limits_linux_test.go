package cmd

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"syscall"
)

// under makes the program start with a limit, such as "-d 200000".
func (p *process) under(limit string) *process {
	p.Path, p.Args = "/bin/sh", append([]string{"sh", "-c", "ulimit " + limit + ` && exec "$@"`, "sh"}, p.Args...)
	p.Env = append(p.Env, "GOMAXPROCS=2")
	return p
}

// withRoom leaves the program so many megabytes beyond what it takes to start, however much that is.
func (p *process) withRoom(megabytes int) *process {
	return p.under(fmt.Sprint("-d ", p.floor()+megabytes<<10))
}

var floors sync.Map

// floor returns the kilobytes of data in which the program always starts. Go begins its
// heap at a random address, so one start proves little.
func (p *process) floor() int {
	if kilobytes, known := floors.Load(p.Path); known {
		return kilobytes.(int)
	}
	for kilobytes, starts := 16<<10, 0; kilobytes < 1<<20; {
		if command(p.t, "", filepath.Base(p.Path), "-version").under(fmt.Sprint("-d ", kilobytes)).Run() != nil {
			kilobytes, starts = kilobytes+2<<10, 0
		} else if starts++; starts == 30 {
			floors.Store(p.Path, kilobytes)
			return kilobytes
		}
	}
	p.t.Fatalf("%s does not start in a gigabyte", p.Path)
	return 0
}

// peak is ends, and returns the most megabytes that the program had resident. Linux counts
// a parent's peak as its child's, so a fresh copy of this program stands between them.
func (p *process) peak(status int, stdout, stderr string) (megabytes int) {
	p.t.Helper()
	result := filepath.Join(p.t.TempDir(), "peak")
	p.Path, p.Args = "/proc/self/exe", slices.Concat([]string{"peak", result, p.Path}, p.Args[1:])
	p.ends(status, stdout, stderr)
	text, _ := os.ReadFile(result)
	kilobytes, err := strconv.Atoi(string(text))
	if err != nil {
		p.t.Fatal(err)
	}
	return kilobytes >> 10
}

func init() {
	if os.Args[0] != "peak" {
		return
	}
	program := exec.Command(os.Args[2], os.Args[3:]...)
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, os.Stdout, os.Stderr
	program.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	program.Run() // its status is passed on
	os.WriteFile(os.Args[1], fmt.Append(nil, program.ProcessState.SysUsage().(*syscall.Rusage).Maxrss), 0o644)
	os.Exit(program.ProcessState.ExitCode())
}
