package play

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"
)

const (
	maxLineBytes = 64 << 10
	tailBytes    = 800
)

// process is a program whose output is capped, and whose descendants die with it.
type process struct {
	space   *workspace
	command []string
	group   *guard
	cmd     *exec.Cmd
	// stdin and stdout are the arena's ends of the pipes, if the program converses.
	stdin, stdout   *os.File
	lines           chan string
	readErr         error // set before lines is closed
	tail            tail
	exited, stopped chan struct{}
}

// newProcess is the slow part of starting a program, and is done off the clock.
func (w *workspace) newProcess(command []string) (*process, error) {
	group, err := guardGroup()
	if err != nil {
		return nil, failf("cannot start a process group: %w", err)
	}
	return &process{space: w, command: command, group: group, exited: make(chan struct{}), stopped: make(chan struct{})}, nil
}

func (p *process) program() program {
	found, _ := exec.LookPath(string(programIn(p.space.work, p.command[0])))
	return program(found)
}

// start runs the program. If it is to converse, its standard input and output serve
// write and readLine; otherwise only the end of its output is kept. A program that
// never ran has not crashed, so any error is a failure.
func (p *process) start(converse bool) (err error) {
	var theirIn, theirOut *os.File
	if converse {
		if theirIn, p.stdin, err = os.Pipe(); err == nil {
			p.stdout, theirOut, err = os.Pipe()
		}
		defer theirIn.Close()
		defer theirOut.Close()
	}
	// A process that another game forked while this program was being copied holds it
	// open for writing until its own exec, so ETXTBSY is waited out.
	for tries := 0; tries == 0 && err == nil || errors.Is(err, syscall.ETXTBSY) && tries < 1000; tries++ {
		time.Sleep(time.Duration(min(tries, 1)) * time.Millisecond)
		p.cmd = exec.Command(p.command[0], p.command[1:]...)
		p.cmd.Dir, p.cmd.Env, p.cmd.SysProcAttr = p.space.work, p.space.environment(), p.group.member()
		p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = &p.tail, &p.tail, 100*time.Millisecond
		if converse {
			p.cmd.Stdin, p.cmd.Stdout = theirIn, theirOut
		}
		err = p.cmd.Start()
	}
	if err != nil {
		return failf("cannot run %s: %w", p.command[0], p.program().explain(err))
	}
	if converse {
		p.lines = make(chan string)
		go p.read()
	}
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait() // crash reports the status
	}()
	return nil
}

func (p *process) read() {
	defer close(p.lines)
	scanner := bufio.NewScanner(p.stdout)
	scanner.Buffer(nil, maxLineBytes)
	for scanner.Scan() {
		select {
		case p.lines <- scanner.Text():
		case <-p.stopped:
			return
		}
	}
	p.readErr = scanner.Err()
}

// write sends text. A program that has gone or does not read shows in readLine.
func (p *process) write(ctx context.Context, text string) {
	defer context.AfterFunc(ctx, func() { _ = p.stdin.SetWriteDeadline(time.Now()) })()
	_, _ = p.stdin.WriteString(text)
}

func (p *process) readLine(ctx context.Context) (string, error) {
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case line, more := <-p.lines:
		switch {
		case more:
			return line, nil
		case errors.Is(p.readErr, bufio.ErrTooLong):
			return "", fmt.Errorf("%w: a line of output is longer than %d bytes", errBadAnswer, maxLineBytes)
		}
		return "", p.crash("closed its output")
	}
}

// wait drops the program's output until it has ended, or ctx has.
func (p *process) wait(ctx context.Context) {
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

// crash describes a program that did something wrong, with its exit status if it is ending, and its last words.
func (p *process) crash(what string) error {
	select {
	case <-p.exited:
		what = "ended with " + p.cmd.ProcessState.String()
	case <-time.After(200 * time.Millisecond):
	}
	if p.program().hasCRLF() {
		what += " (its first line ends in CRLF, as on Windows)"
	}
	if last := p.tail.String(); last != "" {
		what += "; its last output: " + last
	}
	return errors.New("it " + what)
}

// stop kills the program and its descendants, and waits for it. Call it once.
func (p *process) stop() {
	close(p.stopped)
	p.group.kill()
	p.stdin.Close()
	p.stdout.Close()
	if p.cmd != nil && p.cmd.Process != nil {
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
