package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"bitply/cmd/internal/cli"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/search/atomicfile"
)

var solveCommand = cli.Command{
	Name: "solve", Operands: "FILE | LINK",
	Summary: "Prove who wins a position.",
	Details: documentDetails + `
If the time runs out, the result is "unknown". So it is if no move of a shard wins: then run the
command without -shard, to join the shards' work.`,
	Examples: []string{
		"hex solve puzzle.sgf", "hex solve -json -time 1m -hash 1024 '#8,d5'", "hex solve -proof '#9,f4c6'",
		"hex solve -checkpoint work -shard 3/8 '#9,e4'",
	},
	Run: runSolve,
}

func runSolve(flags *cli.Flags) error {
	var options engine.Options
	var job analysis.Job
	var limit time.Duration
	flags.Search(&options.Search)
	cli.Var(flags, &limit, "time", "", "give up after this `time` (default: never)", cli.PositiveDuration)
	flags.BoolVar(&job.UsesProof, "proof", "consult the built-in proof of 9x9")
	folder := flags.String("checkpoint", "", "keep the work in this `folder`, and go on from what is there")
	flags.Shard(&job.Shard, &job.Shards, "solve only part `K/N` of the moves; needs -checkpoint")
	return examine(flags, &options, func(e *engine.Engine, d record.Source) (r analysis.Result, err error) {
		if job.Shards > 0 && *folder == "" {
			return r, cli.BadInputf("-shard needs -checkpoint, the folder where the shards' work is joined")
		}
		c := checkpoints{engine: e, folder: *folder, position: d.Position(), shard: job.Shard + min(job.Shards, 1)}
		if err := c.resume(); err != nil {
			return r, cli.BadInput(err)
		}
		ctx, cancel := cli.Interruptible(), func() {}
		if limit > 0 {
			ctx, cancel = context.WithTimeout(ctx, limit)
		}
		defer cancel()
		start := time.Now()
		job.Banned, job.Progress = d.Banned, func(nodes uint64) {
			fmt.Fprintf(os.Stderr, "solving: %d nodes in %.0f s\n", nodes, time.Since(start).Seconds())
			if time.Now().After(c.due) {
				c.save()
			}
		}
		defer c.save()
		return e.Prove(ctx, d.Position(), job), nil
	})
}

// checkpoints is a position's files in a folder, one for each shard. With no folder it does nothing.
type checkpoints struct {
	engine   *engine.Engine
	folder   string
	position rules.Position
	shard    int // from 1, or 0 for the whole
	due      time.Time
	saved    bool
}

const checkpointEnding = ".checkpoint"

func (c *checkpoints) prefix() string {
	return fmt.Sprintf("%v-%016x-", c.position.Size(), xxhash.Sum64String(c.position.Turn().String()+c.position.String()))
}

func (c *checkpoints) path() string {
	return filepath.Join(c.folder, fmt.Sprint(c.prefix(), c.shard, checkpointEnding))
}

func (c *checkpoints) resume() error {
	if c.folder == "" {
		return nil
	}
	if err := os.MkdirAll(c.folder, 0o755); err != nil {
		return err
	}
	entries, err := os.ReadDir(c.folder)
	for _, entry := range entries {
		if path := filepath.Join(c.folder, entry.Name()); strings.HasPrefix(entry.Name(), c.prefix()) && strings.HasSuffix(path, checkpointEnding) {
			data, err := os.ReadFile(path)
			if err != nil {
				return err
			} else if err := c.engine.Resume(data, c.position.Size()); err != nil {
				return fmt.Errorf("cannot go on from %s: %w", path, err)
			}
		}
	}
	return errors.Join(err, atomicfile.Try(c.path()))
}

// save only warns of a failure, since the solve may yet finish.
func (c *checkpoints) save() {
	if c.folder == "" {
		return
	}
	start := time.Now()
	data := c.engine.Checkpoint()
	// A smaller -hash cannot hold all that an earlier run found. The file that is kept is read again too.
	err := new(cli.Saver).Stream(c.path(), func(old io.Reader) bool {
		if c.saved {
			return true
		}
		size, err := io.Copy(io.Discard, old)
		return err == nil && size <= int64(len(data))
	}, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if c.saved = c.saved || err == nil; err != nil {
		fmt.Fprintln(os.Stderr, "hex solve:", err)
	}
	c.due = time.Now().Add(50 * time.Since(start))
}
