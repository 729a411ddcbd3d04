package tournament

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/engine"
)

// Tagline is the agent's answer to a tagline request.
const Tagline = "bitply: parallel bitboard search, one ply ahead of you"

// maxRequestBytes is the most input that is read in search of a request.
const maxRequestBytes = 64 << 10

// Thinker finds a move, and carries what it learns to the next turn; an [engine.Engine] is one.
type Thinker interface {
	Think(context.Context, hex.Position, engine.Limits) engine.Analysis
	Remember() []byte
	Recall([]byte, hex.Size) error
}

// Agent answers one request.
type Agent struct {
	Thinker Thinker
	// Deadline is when the process must have ended.
	Deadline time.Time
	// Log, if not nil, hears of the search's progress.
	Log io.Writer
}

// The search is asked to stop this long before the deadline, and the watchdog
// answers two thirds through it. A short time gives up a fifth at most.
const margin = 60 * time.Millisecond

// leastReadingTime lets a request arrive however near the deadline is.
const leastReadingTime = 250 * time.Millisecond

// Run reads a request from in, which need never end, and writes the answer to
// out. It may leave a read or a late search running: the process should exit.
func (a Agent) Run(in io.Reader, out io.Writer) error {
	reserve := min(margin, time.Until(a.Deadline)/5)
	request, err := readRequest(in, max(time.Until(a.Deadline)-reserve, leastReadingTime))
	if err != nil {
		return err
	}
	answer := Tagline
	if !request.Tagline {
		move := a.decide(request, reserve)
		if move == hex.NoCell {
			return &RequestError{Line: request.lastLine, Cause: "the board has no cell left to play"}
		}
		answer = move.String()
	}
	_, err = fmt.Fprintln(out, answer)
	return err
}

// decide searches in the background, and returns the best move so far if the
// search or the disk is late, or the search panics.
func (a Agent) decide(r Request, reserve time.Duration) hex.Cell {
	allowed := r.Position.Empty().AndNot(r.Banned)
	if allowed.Empty() {
		return hex.NoCell
	}
	var best atomic.Int32
	best.Store(int32(firstChoice(r.Position, allowed)))
	report := func(found engine.Analysis) {
		if r.Position.Size().Contains(found.Move) && allowed.Has(int(found.Move)) {
			best.Store(int32(found.Move))
		}
		a.logf("%s  depth %d  score %s  nodes %d  %.3fs  line %v", found.Source, found.Depth, found.Verdict(), found.Nodes, found.Elapsed.Seconds(), commaSeparated(found.PV))
	}

	ctx, cancel := context.WithDeadline(context.Background(), a.Deadline.Add(-reserve))
	defer cancel()
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if cause := recover(); cause != nil {
				a.logf("the search failed: %v", cause)
			}
		}()
		if err := a.recall(r); err != nil {
			a.logf("starting without the state file: %v", err)
		}
		report(a.Thinker.Think(ctx, r.Position, engine.Limits{Banned: r.Banned, Progress: report}))
		// Before the answer, since the driver may kill the process once it has that.
		if err := saveState(r.StateFile, a.Thinker.Remember()); err != nil {
			a.logf("the state was not saved: %v", err)
		}
	}()
	select {
	case <-done:
	case <-time.After(time.Until(a.Deadline) - reserve/3):
	}
	return hex.Cell(best.Load())
}

// firstChoice needs nothing but the rules: a win, a block, or any cell.
func firstChoice(p hex.Position, allowed bitboard.Set128) int {
	for _, player := range [2]hex.Player{p.Turn(), p.Turn().Other()} {
		if cells := p.WinningCells(player).And(allowed); !cells.Empty() {
			return cells.First()
		}
	}
	return allowed.First()
}

// recall gives a slow disk a tenth of the time, and then goes on without it.
func (a Agent) recall(r Request) error {
	var state []byte
	loaded := make(chan error, 1)
	go func() {
		var err error
		state, err = loadState(r.StateFile)
		loaded <- err
	}()
	select {
	case err := <-loaded:
		if err != nil {
			return err
		}
		return a.Thinker.Recall(state, r.Position.Size())
	case <-time.After(time.Until(a.Deadline) / 10):
		return errors.New("it is too slow to read")
	}
}

func (a Agent) logf(format string, args ...any) {
	if a.Log != nil {
		fmt.Fprintf(a.Log, format+"\n", args...)
	}
}

func commaSeparated(cells []hex.Cell) (line []string) {
	for _, cell := range cells {
		x, y := cell.XY()
		line = append(line, fmt.Sprintf("%d,%d", x+1, y+1))
	}
	return line
}

// readRequest returns as soon as the text so far is a whole request, since
// neither the end of input nor a last newline is promised.
func readRequest(in io.Reader, patience time.Duration) (Request, error) {
	type chunk struct {
		text string
		err  error
	}
	chunks := make(chan chunk, 1)
	timeout := time.After(patience)
	text := ""
	for {
		go func() {
			buffer := make([]byte, 4096)
			n, err := in.Read(buffer)
			chunks <- chunk{string(buffer[:n]), err}
		}()
		var c chunk
		select {
		case c = <-chunks:
		case <-timeout:
			c.err = io.EOF
		}
		text += c.text
		request, err := ParseRequest(text)
		var bad *RequestError
		switch {
		case !errors.As(err, &bad) || !bad.short || c.err == io.EOF:
			return request, err
		case c.err != nil:
			return Request{}, &RequestError{Line: bad.Line, Cause: "the request cannot be read: " + c.err.Error()}
		case len(text) > maxRequestBytes:
			return Request{}, &RequestError{Line: bad.Line, Cause: fmt.Sprintf("the request is longer than %d bytes", maxRequestBytes)}
		}
	}
}
