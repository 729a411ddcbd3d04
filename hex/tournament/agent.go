package tournament

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/internal/request"
	"bitply/hex/internal/timeman"
	"bitply/hex/rules"
)

// Tagline is the agent's answer to a tagline request.
const Tagline = "bitply: parallel bitboard search, one ply ahead of you"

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
		searcher, err := searcherFor(a.Thinker, r.Position)
		if err != nil {
			return &RequestError{Line: r.LastLine, Cause: err.Error()}
		}
		move := a.decide(searcher, r, plan)
		if move == rules.NoCell {
			return &RequestError{Line: r.LastLine, Cause: "the board has no cell left to play"}
		}
		answer = move.String()
	}
	_, err = fmt.Fprintln(out, answer)
	return err
}

// decide searches in the background, and returns the best move so far if the
// search or the disk is late, or the search panics.
func (a Agent) decide(searcher searcher, r request.Request, plan timeman.Plan) rules.Cell {
	allowed := r.Position.Empty().AndNot(r.Banned)
	if allowed.Empty() {
		return rules.NoCell
	}
	best := timeman.NewFallback(r.Position, allowed)
	report := func(found analysis.Result) {
		best.Offer(found.Move)
		a.logf("%s  depth %d  score %s  nodes %d  %.3fs  line %v", found.Source, found.Depth, analysis.Verdict(found.Score), found.Nodes, found.Elapsed.Seconds(), commaSeparated(found.PV))
	}

	plan.Guard(context.Background(), func(ctx context.Context) {
		if err := recall(searcher, r, plan); err != nil {
			a.logf("starting without the state file: %v", err)
		}
		report(searcher.Search(ctx, r.Position, analysis.Limits{Playouts: a.Playouts, Banned: r.Banned, Progress: report}))
		// Before the answer, since the driver may kill the process once it has that.
		if err := saveState(r.StateFile, a.Thinker.Remember()); err != nil {
			a.logf("the state was not saved: %v", err)
		}
	})
	return best.Move()
}

// recall does not wait long for a slow disk.
func recall(searcher searcher, r request.Request, plan timeman.Plan) error {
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
	return searcher.Restore(state, r.Position.Size())
}

func (a Agent) logf(format string, args ...any) {
	if a.Log != nil {
		fmt.Fprintf(a.Log, format+"\n", args...)
	}
}

func commaSeparated(cells []rules.Cell) (line []string) {
	for _, cell := range cells {
		x, y := cell.XY()
		line = append(line, fmt.Sprintf("%d,%d", x+1, y+1))
	}
	return line
}
