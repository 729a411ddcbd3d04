package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"bitply/hex/internal/board"
	"bitply/hex/internal/solver"
	"bitply/hex/internal/strategy"
	"bitply/hex/rules"
	"bitply/search/atomicfile"
)

// job is one process's share of White's first replies. Jobs share a folder, where each
// keeps its claims and its solver's checkpoint.
type job struct {
	folder             string
	start              rules.Position // after Black's first stone
	shard, shards      int
	threads, megabytes int
	leafNodes          uint64
}

func (j *job) path(ending string) string {
	return filepath.Join(j.folder, fmt.Sprint(j.shard+1, ending))
}

func read(path string, size rules.Size) ([]strategy.Claim, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, err := strategy.Parse(string(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	} else if s.Size != size {
		return nil, fmt.Errorf("%s is for %v, not %v", path, s.Size, size)
	}
	return slices.Collect(s.Claims()), nil
}

func readFolder(folder string, size rules.Size) (claims []strategy.Claim, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".strategy" {
			more, failure := read(filepath.Join(folder, entry.Name()), size)
			claims, err = append(claims, more...), errors.Join(err, failure)
		}
	}
	return claims, err
}

func writeFile(path string, data []byte) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func write(path string, size rules.Size, claims []strategy.Claim) error {
	data := strategy.Header(size)
	for _, c := range claims {
		data = c.Append(data)
	}
	return writeFile(path, data)
}

// openClaims opens the job's own file for more, without any claim that a kill cut short.
func (j *job) openClaims() (*os.File, error) {
	path := j.path(".strategy")
	own, err := read(path, j.start.Size())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := errors.Join(os.MkdirAll(j.folder, 0o755), write(path, j.start.Size(), own)); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
}

func (j *job) run(ctx context.Context) error {
	file, err := j.openClaims()
	if err != nil {
		return err
	}
	defer file.Close()
	g := &grower{size: j.start.Size(), leafNodes: j.leafNodes, solver: solver.New(solver.Options{Threads: j.threads, Memory: make([]byte, j.megabytes<<20)})}
	var added atomic.Int64
	g.keep = func(c strategy.Claim) error {
		added.Add(1)
		_, err := file.Write(c.Append(nil))
		return err
	}
	if data, err := os.ReadFile(j.path(".checkpoint")); err == nil {
		if err := g.solver.Resume(data); err != nil {
			return fmt.Errorf("%s: %w", j.path(".checkpoint"), err)
		}
	}
	stop := make(chan struct{})
	defer func() { stop <- struct{}{} }()
	go func() {
		for ticks := time.Tick(time.Minute); ; {
			select {
			case <-stop:
				return
			case <-ticks:
				log.Printf("%d nodes, %d claims", g.expanded.Load(), added.Load())
				if err := writeFile(j.path(".checkpoint"), g.solver.Checkpoint()); err != nil {
					log.Print(err)
				}
			}
		}
	}()
	return j.answerReplies(ctx, g)
}

func (j *job) answerReplies(ctx context.Context, g *grower) (err error) {
	root, b := strategy.ZoneOf(j.start), board.New(j.start)
	for rank, cell := range g.ranked(&b, root.Cells) {
		if rank%j.shards != j.shard {
			continue
		}
		if g.claims, err = readFolder(j.folder, g.size); err != nil {
			return err
		}
		after, start := root.White(int(cell)), time.Now()
		if _, found := g.answered(after); found {
			continue
		}
		name := g.size.Name(board.Cell(int(cell)))
		log.Printf("proving the reply %s", name)
		cells, err := g.answer(ctx, after, nil)
		if err != nil {
			return err
		}
		log.Printf("%s is answered within %d cells, after %v", name, cells.Count(), time.Since(start).Round(time.Second))
	}
	return nil
}
