package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"bitply/hex/internal/neural"
	"bitply/hex/internal/selfplay"
	"bitply/hex/rules"
	"bitply/search/atomicfile"
)

// leastSide is where fill-in stops deciding most games in the opening.
const leastSide = 5

const usualBoards = "13,11,13,11,13,11,13,11,13,11,13,11,13,13,13,9,14,15,17,19"

func samplesFolder(folder string) string { return filepath.Join(folder, "samples") }

// players holds the settings of self-play.
type players struct {
	threads, batch int
	effort         selfplay.Effort
	sizes          []rules.Size
	python         string
	cores          *semaphore.Weighted // one for each thread; a game holds one
}

func declarePlayers(flags *flag.FlagSet) *players {
	p := &players{effort: selfplay.Usual}
	flags.IntVar(&p.threads, "threads", runtime.GOMAXPROCS(0), "threads; with -batch, for each of -boards")
	flags.IntVar(&p.batch, "batch", 0, "if not 0, PyTorch evaluates this many games at once for each of -boards; for a GPU")
	flags.StringVar(&p.python, "python", "python3", "a Python that has PyTorch and NumPy")
	flags.IntVar(&p.effort.Visits, "visits", p.effort.Visits, "for each move, counting those of earlier searches")
	flags.IntVar(&p.effort.Expansions, "expansions", p.effort.Expansions, "the solver's, for each of a game's last positions")
	parse := func(list string) error {
		p.sizes = nil
		for word := range strings.SplitSeq(list, ",") {
			size, err := rules.ParseSize(word)
			if err != nil {
				return err
			} else if min(size.Width(), size.Height()) < leastSide {
				return fmt.Errorf("%v is too small to learn from: a side needs %d cells", size, leastSide)
			}
			p.sizes = append(p.sizes, size)
		}
		return nil
	}
	_ = parse(usualBoards)
	flags.Func("boards", "a `list` such as 7,13,13,9x7, whose entries get equal time (default 45% 13, 30% 11, and 9, 14, 15, 17 and 19)", parse)
	return p
}

func checkEffort(e selfplay.Effort) error {
	if e.Visits < 1 || e.Visits > 1e5 || e.Expansions < 0 {
		return errors.New("-visits must be from 1 to 100000, and -expansions not negative")
	}
	return nil
}

// check readies the players, once the flags are parsed.
func (p *players) check() error {
	if p.threads < 1 || p.batch < 0 {
		return errors.New("-threads must be positive, and -batch not negative")
	}
	p.cores = semaphore.NewWeighted(int64(p.threads))
	return checkEffort(p.effort)
}

func setupSelfPlay(flags *flag.FlagSet) func(context.Context, string) error {
	p := declarePlayers(flags)
	return func(ctx context.Context, folder string) error {
		if err := p.check(); err != nil {
			return err
		} else if _, err := os.Stat(samplesFolder(folder)); err != nil {
			return fmt.Errorf("%s is not the folder of a loop: %w", folder, err)
		}
		return p.play(ctx, folder)
	}
}

// play adds games to the folder until ctx ends.
func (p *players) play(ctx context.Context, folder string) error {
	if p.batch > 0 {
		return p.playServed(ctx, folder)
	}
	group, ctx := errgroup.WithContext(ctx)
	for range p.threads {
		group.Go(func() (err error) {
			for i := rand.IntN(len(p.sizes)); err == nil && ctx.Err() == nil; i++ {
				err = p.playFile(ctx, folder, p.sizes[i%len(p.sizes)])
			}
			return err
		})
	}
	return group.Wait()
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())) }

// A file is so much play, which is all that a kill can lose, or so many positions.
const fileTime, filePositions = 8 * time.Second, 4000

// playFile plays a file's worth of whole games with the newest network.
func (p *players) playFile(ctx context.Context, folder string, size rules.Size) error {
	network, err := neural.Load(filepath.Join(folder, networkName))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s has no %s; a wide network plays only with -batch", folder, networkName)
	} else if err != nil || p.cores.Acquire(ctx, 1) != nil {
		return err
	}
	var f gamesFile
	began := time.Now()
	for g := range selfplay.NewPlayer(size, neural.NewEvaluator(network), newRandom(), p.effort).Games() {
		p.cores.Release(1)
		paused := time.Now()
		if f.add(g); f.positions >= filePositions || paused.Sub(began) > fileTime || p.cores.Acquire(ctx, 1) != nil {
			break
		}
		began = began.Add(time.Since(paused))
	}
	return f.write(folder)
}

// gamesFile is the games that are not yet written.
type gamesFile struct {
	games     []*selfplay.Game
	positions int
}

func (f *gamesFile) add(games ...*selfplay.Game) {
	for _, g := range games {
		f.games, f.positions = append(f.games, g), f.positions+g.Positions()
	}
}

// write gives them a name that cannot clash with another shard's.
func (f *gamesFile) write(folder string) error {
	name, data := fmt.Sprintf("%d-%08x-%d.games", time.Now().UnixMilli(), rand.Uint32(), f.positions), selfplay.Encode(f.games)
	*f = gamesFile{}
	return writeFile(filepath.Join(samplesFolder(folder), name), data)
}

func writeFile(path string, data []byte) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
