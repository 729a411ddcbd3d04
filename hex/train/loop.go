package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"bitply/hex/internal/neural"
	"bitply/hex/internal/selfplay"
)

// loop plays, trains, measures and gates, in one folder.
type loop struct {
	*players
	start, games            string
	blocks, channels        int
	capacity, warmUp, steps int
	rate, reuse             float64
	duration, betweenGates  time.Duration

	folder  string
	curve   *curve
	window  *window
	trainer *trainer
	began   time.Time
	taken   int // steps since then
	used    int // of the window's positions, those that have had their steps
}

func setupLoop(flags *flag.FlagSet) func(context.Context, string) error {
	l := &loop{players: declarePlayers(flags)}
	flags.StringVar(&l.start, "start", "", "a new folder starts from this `file` of weights, or from this run's folder (default: random weights)")
	flags.IntVar(&l.blocks, "blocks", 0, "grow a new folder's network to this depth")
	flags.IntVar(&l.channels, "channels", 0, "likewise its width; multiples of 16 up to 96 can play without -batch")
	flags.StringVar(&l.games, "games", "", "play nothing, and learn from the games of this run's `folder`")
	flags.IntVar(&l.capacity, "window", 3_000_000, "the most positions that are drawn from")
	flags.IntVar(&l.warmUp, "warm-up", 20_000, "positions to play before the first step")
	flags.Float64Var(&l.reuse, "reuse", 4, "how often a position is drawn, on average")
	flags.Float64Var(&l.rate, "rate", 0.0007, "the learning rate")
	flags.IntVar(&l.steps, "steps", 0, "stop at this step of the run (default: never)")
	flags.DurationVar(&l.duration, "for", 0, "stop after so long, lowering the rate to 0 over the last third (default: never)")
	flags.DurationVar(&l.betweenGates, "gate", 2*time.Hour, "the run's time between gates, or 0 for none")
	return func(ctx context.Context, folder string) (err error) {
		if l.capacity < 1 || l.warmUp < 0 || !(l.reuse > 0 && l.rate > 0) || l.blocks < 0 || l.channels < 0 {
			return errors.New("-window, -reuse and -rate must be positive, and -warm-up, -blocks and -channels not negative")
		}
		l.folder, err = filepath.Abs(folder)
		if err = errors.Join(err, l.check()); err != nil {
			return err
		}
		return l.run(ctx)
	}
}

func (l *loop) run(ctx context.Context) error {
	if err := l.open(ctx); err != nil {
		return err
	}
	defer l.trainer.close()
	running, stop := context.WithCancel(ctx)
	group, running := errgroup.WithContext(running)
	if l.games == "" {
		group.Go(func() error { return l.play(running, l.folder) })
	}
	group.Go(func() error {
		defer stop()
		return l.train(running)
	})
	return group.Wait()
}

// open takes up the folder's run, or starts one there.
func (l *loop) open(ctx context.Context) (err error) {
	weights, source := filepath.Join(l.folder, weightsName), l.folder
	fresh := !exists(weights)
	if fresh {
		if info, err := os.Stat(l.start); err != nil && l.start != "" {
			return err
		} else if weights = l.start; err == nil && info.IsDir() {
			weights, source = filepath.Join(l.start, weightsName), l.start
		}
	}
	if l.curve, err = readCurve(source); err != nil {
		return err
	}
	if err := os.MkdirAll(samplesFolder(l.folder), 0o755); err != nil {
		return err
	}
	l.window = newWindow(samplesFolder(cmp.Or(l.games, l.folder)), l.capacity)
	if err := l.window.refresh(); err != nil {
		return err
	} else if l.games != "" && len(l.window.ages) == 0 {
		return fmt.Errorf("%s has no games", l.games)
	}
	var args []string
	if fresh {
		args = append(args, fmt.Sprint("--blocks=", l.blocks), fmt.Sprint("--channels=", l.channels))
	}
	if weights != "" {
		args = append(args, "--start="+weights)
	}
	// An interrupt must leave it time for the last save.
	if l.trainer, err = startTrainer(context.WithoutCancel(ctx), l.python, args...); err != nil {
		return err
	}
	if l.began, l.used = time.Now(), max(l.warmUp, l.window.total); fresh {
		l.used, l.curve.Positions = l.warmUp, l.curve.Positions+l.window.total
		if err = l.curve.write(l.folder); err == nil && source != l.folder && exists(filepath.Join(source, bestNetworkName)) {
			err = copyFiles(source, l.folder, map[string]string{bestWeightsName: bestWeightsName, bestNetworkName: bestNetworkName})
		}
	}
	if err == nil && (fresh || !exists(filepath.Join(l.folder, networkName))) {
		err = l.trainer.save(l.typical(), l.folder)
	}
	if err != nil {
		l.trainer.close()
	}
	return err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// typical returns positions to set the first network's scales by. Nothing is learnt from them.
func (l *loop) typical() *window {
	w := newWindow("", l.capacity)
	for _, size := range l.sizes {
		w.add(selfplay.NewPlayer(size, neural.NewEvaluator(neural.Small()), newRandom(), hasty).Play(nil).All())
	}
	return w
}

// train runs until it is stopped or reaches a limit, and then saves.
func (l *loop) train(ctx context.Context) error {
	samples, inStep := l.trainer.batches()
	// A round of steps takes a few seconds. Saving is slow, and takes at most a share of the time.
	steps, saveShare := 8, 0.04
	if l.trainer.GPU {
		steps, saveShare = 64, 0.15
	}
	earnedBy := max(int(float64(steps*samples*inStep)/l.reuse), 1)
	var recent []losses
	for last, nextSave := l.began, l.began; ; {
		known := l.window.total
		err := l.window.refresh()
		l.curve.Positions += l.window.total - known
		l.curve.Hours, last = l.curve.Hours+time.Since(last).Hours(), time.Now()
		over := ctx.Err() != nil || l.steps > 0 && l.curve.Steps >= l.steps || l.duration > 0 && time.Since(l.began) > l.duration
		switch {
		case err != nil:
		case len(recent) > 0 && (over || last.After(nextSave)):
			err = l.withCores(ctx, 1, func() error { return l.checkpoint(recent) })
			recent, nextSave = nil, last.Add(max(time.Duration(float64(time.Since(last))/saveShare), 20*time.Second))
		case over:
			return l.curve.write(l.folder)
		case len(recent) == 0 && l.taken > 0 && l.betweenGates > 0 && l.curve.sinceGate() > l.betweenGates:
			err = l.withCores(ctx, l.threads, func() error { return l.gate(ctx) })
		case l.games != "" || l.used+earnedBy <= l.window.total:
			err = l.withCores(ctx, 1, func() error {
				mean, err := l.trainer.learn(l.window, steps, l.nextRate)
				recent, l.used, l.curve.Steps = append(recent, mean), l.used+earnedBy, l.curve.Steps+steps
				return err
			})
		default:
			time.Sleep(time.Second / 4)
		}
		if err != nil {
			return err
		}
	}
}

// withCores has some of the players wait while work runs.
func (l *loop) withCores(ctx context.Context, cores int, work func() error) error {
	if l.cores.Acquire(ctx, int64(cores)) == nil {
		defer l.cores.Release(int64(cores))
	}
	return work()
}

// nextRate rises over the first steps, while the optimisers know little.
func (l *loop) nextRate() float64 {
	const rising = 40
	l.taken++
	share := min(float64(l.taken)/rising, 1)
	if l.duration > 0 {
		share = min(share, max(3*(1-float64(time.Since(l.began))/float64(l.duration)), 0))
	}
	return l.rate * share
}

// checkpoint saves the network for the players, and adds its losses to the curve.
func (l *loop) checkpoint(recent []losses) error {
	if err := l.trainer.save(l.window, l.folder); err != nil {
		return err
	}
	p := point{progress: l.curve.progress}
	for _, mean := range recent {
		p.Training.Policy += mean.Policy / float64(len(recent))
		p.Training.Value += mean.Value / float64(len(recent))
	}
	if l.curve.wantsPoint() {
		// A network that only a GPU can play has no such file.
		if network, err := neural.Load(filepath.Join(l.folder, networkName)); err == nil {
			p.HeldOut = heldOutLosses(network)
		}
		l.curve.Points = append(l.curve.Points, p)
	}
	fmt.Println(time.Now().Format(time.TimeOnly), p)
	return l.curve.write(l.folder)
}
