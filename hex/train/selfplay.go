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

	"bitply/hex/internal/neural"
	"bitply/hex/internal/samples"
	"bitply/hex/internal/selfplay"
	"bitply/hex/internal/tuning"
	"bitply/hex/rules"
	"bitply/search/atomicfile"
)

// samplesPerFile is about a minute's play at most, which is all that a kill can lose.
const samplesPerFile = 1000

// leastSide is where fill-in stops deciding most games in the opening.
const leastSide = 5

func samplesFolder(folder string) string { return filepath.Join(folder, "samples") }

// players holds the settings of self-play.
type players struct {
	threads, batch int
	method         tuning.Method
	sizes          []rules.Size
	python         string
}

func declarePlayers(flags *flag.FlagSet, threads int) *players {
	p := &players{method: tuning.SelfPlay}
	flags.IntVar(&p.threads, "threads", threads, "threads that play; with -batch, for each of -boards")
	flags.IntVar(&p.batch, "batch", 0, "if not 0, PyTorch evaluates this many games at once for each of -boards; for a GPU")
	flags.StringVar(&p.python, "python", "python3", "a Python that has PyTorch and NumPy")
	flags.IntVar(&p.method.Simulations, "simulations", p.method.Simulations, "for each move that becomes a sample")
	flags.Func("method", "changes to the method, as `JSON` such as {\"DeepShare\": 0.25}", decodeInto(&p.method))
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
	_ = parse("11,11,11,11,11,11,11,9,9,7")
	flags.Func("boards", "the boards, drawn evenly from a `list` such as 7,13,13,9x7 (default 70% 11, 20% 9, 10% 7)", parse)
	return p
}

func setupSelfPlay(flags *flag.FlagSet) func(context.Context, string) error {
	return declarePlayers(flags, runtime.GOMAXPROCS(0)).run
}

func (p *players) run(ctx context.Context, folder string) error {
	if _, err := os.Stat(samplesFolder(folder)); err != nil {
		return fmt.Errorf("%s is not the folder of a loop: %w", folder, err)
	}
	if p.threads < 1 || min(p.method.Simulations, p.method.CheapSimulations) < 4 || p.batch < 0 {
		return errors.New("self-play needs at least 1 thread and 4 simulations, and a batch cannot be negative")
	}
	if m := p.method; m.DeepShare <= 0 || m.RootTemperature <= 0 || m.Expansions < 0 || m.SurpriseStarts >= 1 {
		return errors.New("DeepShare and RootTemperature must be above 0, SurpriseStarts below 1, and Expansions not negative")
	}
	if m := p.method; m.Stretch < 0 || m.Stretch >= 1 || m.Lambda < 0 || m.Lambda > 1 {
		return errors.New("the method needs a Stretch from 0 to below 1, and a Lambda from 0 to 1")
	}
	if p.batch > 0 {
		return p.runServed(ctx, folder)
	}
	group, ctx := errgroup.WithContext(ctx)
	for range p.threads {
		group.Go(func() (err error) {
			for err == nil && ctx.Err() == nil {
				err = p.playFile(folder)
			}
			return err
		})
	}
	return group.Wait()
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())) }

// playFile plays a file's worth of whole games with the newest network.
func (p *players) playFile(folder string) error {
	network, err := neural.Load(filepath.Join(folder, "network.bin"))
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Join(folder, "weights.pt")); err == nil {
			return fmt.Errorf("%s has weights but no network.bin; a wide network plays only with -batch", folder)
		}
		time.Sleep(time.Second) // the trainer is starting
		return nil
	} else if err != nil {
		return err
	}
	return writeSamples(folder, playGames(network, p.sizes[rand.IntN(len(p.sizes))], p.method, samplesPerFile))
}

// playGames plays whole games until they have given count samples.
func playGames(network *neural.Network, size rules.Size, method tuning.Method, count int) (played []samples.Sample) {
	player := selfplay.NewPlayer(size, neural.NewEvaluator(network), newRandom(), method)
	for len(played) < count {
		played = append(played, player.Game()...)
	}
	return played
}

// writeSamples adds a file to the folder for each shape. Names sort by time, end with
// the count of samples, and cannot clash between shards.
func writeSamples(folder string, played []samples.Sample) (err error) {
	byShape := map[samples.Shape][]samples.Sample{}
	for _, s := range played {
		byShape[s.Shape] = append(byShape[s.Shape], s)
	}
	for _, alike := range byShape {
		name := fmt.Sprintf("%d-%08x-%d.samples", time.Now().UnixMilli(), rand.Uint32(), len(alike))
		err = errors.Join(err, writeFile(filepath.Join(samplesFolder(folder), name), samples.Encode(alike)))
	}
	return err
}

func writeFile(path string, data []byte) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
