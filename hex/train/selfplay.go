package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"bitply/hex"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/selfplay"
)

// samplesPerFile is a few seconds' play, which is all that a kill can lose.
const samplesPerFile = 1000

func samplesFolder(folder string) string { return filepath.Join(folder, "samples") }

// players holds the settings of self-play.
type players struct {
	threads, simulations int
	sides                []int
}

func declarePlayers(flags *flag.FlagSet, threads int) *players {
	p := &players{sides: []int{11, 11, 11, 11, 11, 11, 11, 9, 9, 7}}
	flags.IntVar(&p.threads, "threads", threads, "games played at once")
	flags.IntVar(&p.simulations, "simulations", 48, "for each move")
	flags.Func("boards", "the sides of the boards, drawn evenly from a `list` such as 7,9,9 (default 70% 11, 20% 9, 10% 7)", func(list string) error {
		p.sides = nil
		for word := range strings.SplitSeq(list, ",") {
			side, err := strconv.Atoi(word)
			if err != nil || side < 5 || side > hex.MaxSide {
				return fmt.Errorf("%q is not a side from 5 to %d", word, hex.MaxSide)
			}
			p.sides = append(p.sides, side)
		}
		return nil
	})
	return p
}

func setupSelfPlay(flags *flag.FlagSet) func(context.Context, string) error {
	return declarePlayers(flags, runtime.GOMAXPROCS(0)).run
}

func (p *players) run(ctx context.Context, folder string) error {
	if _, err := os.Stat(samplesFolder(folder)); err != nil {
		return fmt.Errorf("%s is not the folder of a loop: %w", folder, err)
	}
	if p.threads < 1 || p.simulations < 4 {
		return errors.New("self-play needs at least 1 thread and 4 simulations")
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	failures := make([]error, p.threads)
	var threads sync.WaitGroup
	for i := range failures {
		threads.Go(func() {
			s := &selfplay.Searcher{Evaluator: neural.NewEvaluator(nil), Random: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))}
			for failures[i] == nil && ctx.Err() == nil {
				failures[i] = p.writeFile(s, folder)
			}
			stop()
		})
	}
	threads.Wait()
	return errors.Join(failures...)
}

// writeFile plays whole games with the newest network. Names sort by time, end
// with the count of samples, and cannot clash between shards.
func (p *players) writeFile(s *selfplay.Searcher, folder string) (err error) {
	if s.Evaluator.Network, err = neural.Load(filepath.Join(folder, "network.bin")); errors.Is(err, fs.ErrNotExist) {
		time.Sleep(time.Second) // the trainer is starting
		return nil
	} else if err != nil {
		return err
	}
	side := p.sides[s.Random.IntN(len(p.sides))]
	var samples []selfplay.Sample
	for len(samples) < samplesPerFile {
		samples = append(samples, s.Game(hex.Square(side), p.simulations)...)
	}
	path := filepath.Join(samplesFolder(folder), fmt.Sprintf("%d-%08x-%d.samples", time.Now().UnixMilli(), s.Random.Uint32(), len(samples)))
	if err := os.WriteFile(path+".part", selfplay.Encode(side, samples), 0o644); err != nil {
		return err
	}
	return os.Rename(path+".part", path)
}
