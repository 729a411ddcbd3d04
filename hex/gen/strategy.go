package gen

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"bitply/hex/internal/core/side11"
	"bitply/hex/internal/strategy"
	"bitply/hex/rules"
)

// A leaf is grown to take LeafNodes at most. The limit in verifying is what one slow core
// does in a quarter of a move, and leaves room for the solver to change.
const LeafNodes, LimitNodes = 2500, 4000

// FirstStone touches the centre of 9x9 along the short diagonal, which makes it the strongest that is allowed.
const FirstStone = "f4"

// Strategy grows, packs and verifies a proof that Black wins; see docs/solver.md. Each shard
// takes a share of White's first replies, and keeps its claims and its solver's checkpoint in Folder.
type Strategy struct {
	Folder             string
	Start              rules.Position // after Black's first stone
	Shard, Shards      int
	Threads, Megabytes int
	LeafNodes          uint64
	// Write replaces a file whole.
	Write func(path string, data []byte) error
}

func (j *Strategy) path(ending string) string {
	return filepath.Join(j.Folder, fmt.Sprint(j.Shard+1, ending))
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

func (j *Strategy) write(path string, claims []strategy.Claim) error {
	data := strategy.Header(j.Start.Size())
	for _, c := range claims {
		data = c.Append(data)
	}
	return j.Write(path, data)
}

// openClaims opens the shard's own file for more, without any claim that a kill cut short.
func (j *Strategy) openClaims() (*os.File, error) {
	path := j.path(".strategy")
	own, err := read(path, j.Start.Size())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := errors.Join(os.MkdirAll(j.Folder, 0o755), j.write(path, own)); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
}

// Grow proves the shard's replies, or goes on proving them.
func (j *Strategy) Grow(ctx context.Context) error {
	file, err := j.openClaims()
	if err != nil {
		return err
	}
	defer file.Close()
	g := &grower{size: j.Start.Size(), leafNodes: j.LeafNodes, solver: side11.NewSolver(side11.Options{Threads: j.Threads, Memory: make([]byte, j.Megabytes<<20)})}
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
				if err := j.Write(j.path(".checkpoint"), g.solver.Checkpoint()); err != nil {
					log.Print(err)
				}
			}
		}
	}()
	return j.answerReplies(ctx, g)
}

func (j *Strategy) answerReplies(ctx context.Context, g *grower) (err error) {
	root, b := strategy.ZoneOf(j.Start), side11.New(j.Start)
	for rank, cell := range g.ranked(&b, root.Cells) {
		if rank%j.Shards != j.Shard {
			continue
		}
		if g.claims, err = readFolder(j.Folder, g.size); err != nil {
			return err
		}
		after, start := root.White(int(cell)), time.Now()
		if _, found := g.answered(after); found {
			continue
		}
		name := g.size.Name(side11.Cell(int(cell)))
		log.Printf("proving the reply %s", name)
		cells, err := g.answer(ctx, after, nil)
		if err != nil {
			return err
		}
		log.Printf("%s is answered within %d cells, after %v", name, cells.Count(), time.Since(start).Round(time.Second))
	}
	return nil
}

// Pack writes the folder's claims that are needed to one file.
func (j *Strategy) Pack(path string) error {
	claims, err := readFolder(j.Folder, j.Start.Size())
	if err != nil {
		return err
	}
	root, p := strategy.ZoneOf(j.Start), proof{j.Start.Size(), claims}
	p.claims = p.needed(root)
	if open := p.openReplies(root); len(open) > 0 {
		log.Printf("%d replies are still open: %v", len(open), open)
	} else {
		p.claims = append(p.claims, strategy.Claim{Zone: root})
	}
	log.Printf("%d of %d claims are needed", len(p.claims), len(claims))
	return j.write(path, p.claims)
}
