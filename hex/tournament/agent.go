// Package tournament is the Hex tournament's agent, which is started once for each
// move and reads one request from standard input.
package tournament

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
)

const tagline = "bitply: parallel bitboard search, one ply ahead of you"

// Agent answers one request.
type Agent struct {
	Engine   *engine.Engine
	Deadline time.Time // when the process must have ended
	Playouts uint64    // if not 0, the most for the move
	// Load and Save read and write the file that carries the engine's state between turns.
	Load func(path string) ([]byte, error)
	Save func(path string, state []byte) error
	Log  io.Writer // hears of the search's progress
}

// Run reads a request from in, which need never end, and writes the answer to out. A bad request
// gives a [*record.RequestError]. Run may leave a read or a late search running: the process should exit.
func (a Agent) Run(in io.Reader, out io.Writer) error {
	const leastPatience = 250 * time.Millisecond // however near the deadline is
	clock := engine.NewClock(a.Deadline)
	r, err := readRequest(in, max(time.Until(clock.Stop), leastPatience))
	switch {
	case err != nil:
	case r.Tagline:
		_, err = fmt.Fprintln(out, tagline)
	case r.Position.Empty() == r.Position.Empty().And(r.Banned):
		err = &record.RequestError{Line: r.LastLine, Cause: "the board has no cell left to play"}
	default:
		_, err = fmt.Fprintln(out, a.move(r, clock))
	}
	return err
}

func (a Agent) move(r record.Request, clock engine.Clock) rules.Cell {
	return a.Engine.Move(context.Background(), engine.Turn{
		Position: r.Position,
		Limits:   analysis.Limits{Playouts: a.Playouts, Banned: r.Banned, Progress: a.report},
		Clock:    clock,
		Before: func(context.Context) {
			if err := a.restore(r, time.Until(clock.Stop)/10); err != nil {
				fmt.Fprintln(a.Log, "starting without the state file:", err)
			}
		},
		// The state is saved before the answer, since the driver may kill the process once it has that.
		After: func(d engine.Decision) {
			a.report(*d.Search)
			if err := a.Save(r.StateFile, a.Engine.Remember()); err != nil {
				fmt.Fprintln(a.Log, "the state was not saved:", err)
			}
		},
	}).Cell
}

// restore does not wait long for a slow disk.
func (a Agent) restore(r record.Request, patience time.Duration) error {
	loaded, arrived := within(start(func() ([]byte, error) { return a.Load(r.StateFile) }), patience)
	if !arrived {
		return errors.New("it is too slow to read")
	} else if loaded.err != nil {
		return loaded.err
	}
	return a.Engine.Restore(loaded.data, r.Position.Size())
}

func (a Agent) report(r analysis.Result) {
	var line []string
	for _, cell := range r.PV {
		line = append(line, strings.Replace(cell.String(), " ", ",", 1))
	}
	fmt.Fprintf(a.Log, "%s  depth %d  score %s  nodes %d  %.3fs  line %v\n", r.Source, r.Depth, analysis.Odds(r.Score), r.Nodes, r.Elapsed.Seconds(), line)
}
