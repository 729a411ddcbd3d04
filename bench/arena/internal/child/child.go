// Package child runs a player's program in folders of its own, with its output
// capped, and its descendants and its folders tied to the arena's own life.
package child

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"bitply/bench/arena/internal/contest"
)

const (
	// MaxLineBytes is the longest line that a program may answer with.
	MaxLineBytes = 64 << 10
	tailBytes    = 800
)

// ErrLongLine is ReadLine's error for a line over MaxLineBytes.
var ErrLongLine = fmt.Errorf("a line of output is longer than %d bytes", MaxLineBytes)

// Process is a program. Make it with [Folder.Process], which is slow, then Start it.
type Process struct {
	cmd     *exec.Cmd
	program contest.Program
	group   *guard
	pipes   []*os.File // the arena's ends
	stdin   *os.File
	lines   chan string
	readErr error // set before lines is closed
	tail    tail
	exited  chan struct{}
	stopped chan struct{}
}

// Process prepares to run a command in the folder.
func (f *Folder) Process(command []string) (*Process, error) {
	p := &Process{cmd: exec.Command(command[0], command[1:]...), lines: make(chan string), exited: make(chan struct{}), stopped: make(chan struct{})}
	p.program = contest.ProgramIn(f.work, p.cmd.Path)
	p.cmd.Dir, p.cmd.Env = f.work, f.environment()
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = &p.tail, &p.tail, 100*time.Millisecond
	var err error
	if p.group, err = guardGroup(p.cmd); err != nil {
		return nil, contest.Failf("cannot start a process group: %w", err)
	}
	return p, nil
}

// Start runs the program. If it is to converse, its standard input and output
// serve Write and ReadLine; otherwise only the end of its output is kept. A program
// that never ran has not crashed, so any error is a [contest.Failure].
func (p *Process) Start(converse bool) error {
	if err := p.start(converse); err != nil {
		return contest.Failf("cannot run %s: %w", p.cmd.Path, p.program.Explain(err))
	}
	return nil
}

func (p *Process) start(converse bool) error {
	if converse {
		theirIn, stdin, err := os.Pipe()
		if err != nil {
			return err
		}
		defer theirIn.Close()
		p.stdin, p.pipes = stdin, append(p.pipes, stdin)
		stdout, theirOut, err := os.Pipe()
		if err != nil {
			return err
		}
		defer theirOut.Close()
		p.cmd.Stdin, p.cmd.Stdout, p.pipes = theirIn, theirOut, append(p.pipes, stdout)
		go p.read(stdout)
	}
	if err := p.launch(); err != nil {
		return err
	}
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait() // Failure reports the status
	}()
	return nil
}

// launch waits out ETXTBSY. A process that another game forked while this program was being
// copied holds it open for writing until its own exec.
func (p *Process) launch() error {
	for tries := 1; ; tries++ {
		c := p.cmd
		err := c.Start()
		if !errors.Is(err, syscall.ETXTBSY) || tries == 1000 {
			return err
		}
		time.Sleep(time.Millisecond)
		p.cmd = &exec.Cmd{Path: c.Path, Args: c.Args, Env: c.Env, Dir: c.Dir, Stdin: c.Stdin, Stdout: c.Stdout, Stderr: c.Stderr,
			SysProcAttr: c.SysProcAttr, WaitDelay: c.WaitDelay}
	}
}

func (p *Process) read(stdout io.Reader) {
	defer close(p.lines)
	scanner := bufio.NewScanner(stdout)
	scanner.Buffer(nil, MaxLineBytes)
	for scanner.Scan() {
		select {
		case p.lines <- scanner.Text():
		case <-p.stopped:
			return
		}
	}
	p.readErr = scanner.Err()
}

// Write sends text. A program that has gone or does not read shows in ReadLine.
func (p *Process) Write(ctx context.Context, text string) {
	defer context.AfterFunc(ctx, func() { _ = p.stdin.SetWriteDeadline(time.Now()) })()
	_, _ = p.stdin.WriteString(text)
}

// CloseInput ends the program's standard input.
func (p *Process) CloseInput() { p.stdin.Close() }

// ReadLine returns the next line of standard output.
func (p *Process) ReadLine(ctx context.Context) (string, error) {
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case line, more := <-p.lines:
		switch {
		case more:
			return line, nil
		case errors.Is(p.readErr, bufio.ErrTooLong):
			return "", ErrLongLine
		}
		return "", p.Failure("closed its output")
	}
}

// Wait drops the program's output until it has ended, or ctx has.
func (p *Process) Wait(ctx context.Context) {
	for lines := p.lines; ; {
		select {
		case _, more := <-lines:
			if !more {
				lines = nil
			}
		case <-p.exited:
			return
		case <-ctx.Done():
			return
		}
	}
}

// Exited is closed when the program has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Failure describes a program that did something wrong, with its exit status if
// it is ending, and its last words.
func (p *Process) Failure(what string) error {
	select {
	case <-p.exited:
		what = "ended with " + p.cmd.ProcessState.String()
	case <-time.After(200 * time.Millisecond):
	}
	if p.program.HasCRLF() {
		what += " (its first line ends in CRLF, as on Windows)"
	}
	if last := p.tail.String(); last != "" {
		return fmt.Errorf("it %s; its last output: %s", what, last)
	}
	return fmt.Errorf("it %s", what)
}

// Stop kills the program and its descendants, and waits for it. Call it once.
func (p *Process) Stop() {
	close(p.stopped)
	p.group.kill()
	for _, pipe := range p.pipes {
		pipe.Close()
	}
	if p.cmd.Process != nil {
		_ = p.cmd.Process.Kill() // in case it left the group
		<-p.exited
	}
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, data[max(len(data)-tailBytes, 0):]...)
	t.text = t.text[max(len(t.text)-tailBytes, 0):]
	return len(data), nil
}

// colourCode matches a terminal's control sequences, which only clutter a message.
var colourCode = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]`)

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := colourCode.ReplaceAllString(strings.ToValidUTF8(string(t.text), "?"), "")
	return strings.Join(strings.FieldsFunc(strings.TrimSpace(text), func(r rune) bool { return r == '\n' || r == '\r' }), "\n")
}
