package tournament

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"bitply/hex"
	"bitply/hex/engine"
	"bitply/hex/internal/timeman"
)

// Tagline is the agent's answer to a tagline request.
const Tagline = "bitply: parallel bitboard search, one ply ahead of you"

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
	// Playouts, if not 0, is the most for the move.
	Playouts uint64
	// Log, if not nil, hears of the search's progress.
	Log io.Writer
}

// Run reads a request from in, which need never end, and writes the answer to
// out. It may leave a read or a late search running: the process should exit.
func (a Agent) Run(in io.Reader, out io.Writer) error {
	plan := timeman.NewPlan(a.Deadline)
	r, err := readRequest(in, plan.RequestPatience())
	if err != nil {
		return err
	}
	answer := Tagline
	if !r.Tagline {
		move := a.decide(r, plan)
		if move == hex.NoCell {
			return &RequestError{Line: r.lastLine, Cause: "the board has no cell left to play"}
		}
		answer = move.String()
	}
	_, err = fmt.Fprintln(out, answer)
	return err
}

// decide searches in the background, and returns the best move so far if the
// search or the disk is late, or the search panics.
func (a Agent) decide(r Request, plan timeman.Plan) hex.Cell {
	allowed := r.Position.Empty().AndNot(r.Banned)
	if allowed.Empty() {
		return hex.NoCell
	}
	best := timeman.NewFallback(r.Position, allowed)
	report := func(found engine.Analysis) {
		best.Offer(found.Move)
		a.logf("%s  depth %d  score %s  nodes %d  %.3fs  line %v", found.Source, found.Depth, found.Verdict(), found.Nodes, found.Elapsed.Seconds(), commaSeparated(found.PV))
	}

	plan.Guard(context.Background(), func(ctx context.Context) {
		if err := a.recall(r, plan); err != nil {
			a.logf("starting without the state file: %v", err)
		}
		report(a.Thinker.Think(ctx, r.Position, engine.Limits{Playouts: a.Playouts, Banned: r.Banned, Progress: report}))
		// Before the answer, since the driver may kill the process once it has that.
		if err := saveState(r.StateFile, a.Thinker.Remember()); err != nil {
			a.logf("the state was not saved: %v", err)
		}
	})
	return best.Move()
}

// recall does not wait long for a slow disk.
func (a Agent) recall(r Request, plan timeman.Plan) error {
	var state []byte
	loaded := make(chan error, 1)
	go func() {
		var err error
		state, err = loadState(r.StateFile)
		loaded <- err
	}()
	if err, arrived := within(loaded, plan.DiskPatience()); !arrived {
		return errors.New("it is too slow to read")
	} else if err != nil {
		return err
	}
	return a.Thinker.Recall(state, r.Position.Size())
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
