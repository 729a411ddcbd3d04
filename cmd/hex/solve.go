package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"bitply/cmd/internal/atomicfile"
	"bitply/cmd/internal/cli"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/search"
)

var solveCommand = cli.Command{
	Name: "solve", Operands: "FILE | LINK | SIZE [MOVE...]", Run: runSolve,
	Summary: "Prove who wins a position.",
	Details: positionDetails + `
The result is "unknown" if the time runs out, or if a shard finds no winning move. Then run the
command without -shard, to join the shards' work.`,
	Examples: []string{
		"hex solve puzzle.sgf", "hex solve -json -time 1m -hash 1024 '#8,d5'", "hex solve -proof '#9,f4c6'",
		"hex solve -checkpoint work -shard 3/8 '#9,e4'",
	},
}

func runSolve(flags *cli.Flags) error {
	var options engine.Options
	var job analysis.Job
	flags.Search(&options.Search)
	limit := cli.Flag(flags, "time", "", "give up after this `time` (default: never)", cli.PositiveDuration)
	flags.BoolVar(&job.UsesProof, "proof", "consult the built-in proof of 9x9")
	folder := flags.String("checkpoint", "", "keep the work in this `folder`, and go on from what is there")
	flags.Shard(&job.Shard, &job.Shards, "solve only part `K/N` of the moves; needs -checkpoint")
	return examine(flags, &options, func(e *engine.Engine, source record.Source) (r analysis.Result, err error) {
		save := func() {}
		if *folder != "" {
			if save, err = resume(e, source.Position(), *folder, job.Shard+min(job.Shards, 1)); err != nil {
				return r, cli.BadInput(err)
			}
		} else if job.Shards > 0 {
			return r, cli.BadInputf("-shard needs -checkpoint, the folder where the shards' work is joined")
		}
		ctx, cancel := search.Within(cli.Interruptible(), *limit)
		defer cancel()
		defer save()
		start, due := time.Now(), time.Time{}
		job.Banned, job.Progress = source.Banned, func(nodes uint64) {
			fmt.Fprintf(os.Stderr, "solving: %d nodes in %.0f s\n", nodes, time.Since(start).Seconds())
			if now := time.Now(); now.After(due) {
				save()
				due = time.Now().Add(50 * time.Since(now)) // so saving takes 2% of the time
			}
		}
		return e.Prove(ctx, source.Position(), job), nil
	})
}

// resume takes in a position's checkpoints in a folder. It returns the function that saves one
// shard's, where 0 is the whole. That only warns of a failure, since the solve may yet finish.
func resume(e *engine.Engine, p rules.Position, folder string, shard int) (save func(), err error) {
	const ending = ".checkpoint"
	prefix := fmt.Sprintf("%v-%016x-", p.Size(), xxhash.Sum64String(p.Turn().String()+p.String()))
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); strings.HasPrefix(entry.Name(), prefix) && strings.HasSuffix(path, ending) {
			if data, err := os.ReadFile(path); err != nil {
				return nil, err
			} else if err := e.Resume(data, p.Size()); err != nil {
				return nil, fmt.Errorf("cannot go on from %s: %w", path, err)
			}
		}
	}
	path, saved := filepath.Join(folder, fmt.Sprint(prefix, shard, ending)), false
	return func() {
		data := e.Checkpoint()
		// A smaller -hash cannot hold all that an earlier run found. The file that is kept is read again too.
		continues := func(io.Reader) bool {
			old, err := os.Stat(path)
			return saved || err == nil && old.Size() <= int64(len(data))
		}
		err := new(cli.Saver).Stream(path, continues, func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		})
		if saved = saved || err == nil; err != nil {
			fmt.Fprintln(os.Stderr, "hex solve:", err)
		}
	}, errors.Join(err, atomicfile.Try(path))
}
