// Package selfplay trains the Hex networks: it plays games, stores them, and has PyTorch learn
// from them. docs/dev/training.md gives the method.
package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

// Loop plays, trains, measures and gates, in one folder. docs/dev/training.md describes each
// setting under the flag of its name.
type Loop struct {
	Players
	Start, Blend, Games    string
	Blocks, Channels       int
	Window, WarmUp, Steps  int
	Rate, Reuse            float64
	Duration, BetweenGates time.Duration
	// Match plays a gate between two networks' files, where "" is the built-in one.
	Match func(ctx context.Context, challenger, best string, boards []rules.Size, threads int) (Gate, error)

	folder  string
	curve   *curve
	window  *window
	trainer *trainer
	began   time.Time
	taken   int // steps since then
	used    int // of the window's positions, those that have had their steps
}

// Run goes on with the folder's run, or starts one there, until ctx ends or it reaches a limit.
func (l *Loop) Run(ctx context.Context, folder string) (err error) {
	if l.folder, err = filepath.Abs(folder); err != nil {
		return err
	} else if err := l.prepare(); err != nil {
		return err
	}
	if err := l.open(ctx); err != nil {
		return err
	}
	defer l.trainer.close()
	running, stop := context.WithCancel(ctx)
	group, running := errgroup.WithContext(running)
	if l.Games == "" {
		group.Go(func() error { return l.play(running, l.folder) })
	}
	group.Go(func() error {
		defer stop()
		return l.train(running)
	})
	return group.Wait()
}

// open takes up the folder's run, or starts one there.
func (l *Loop) open(ctx context.Context) (err error) {
	weights, source := filepath.Join(l.folder, weightsName), l.folder
	fresh := !exists(weights)
	if fresh {
		if info, err := os.Stat(l.Start); err != nil && l.Start != "" {
			return err
		} else if weights = l.Start; err == nil && info.IsDir() {
			weights, source = filepath.Join(l.Start, weightsName), l.Start
		}
	}
	if l.curve, err = readCurve(source); err != nil {
		return err
	}
	if err := os.MkdirAll(samplesFolder(l.folder), 0o755); err != nil {
		return err
	}
	l.window = newWindow(samplesFolder(cmp.Or(l.Games, l.folder)), l.Window)
	if err := l.window.refresh(); err != nil {
		return err
	} else if l.Games != "" && l.window.held == 0 {
		return fmt.Errorf("%s has no games", l.Games)
	}
	args := []string{fmt.Sprint("--rate=", l.Rate)}
	if fresh {
		args = append(args, fmt.Sprint("--blocks=", l.Blocks), fmt.Sprint("--channels=", l.Channels))
	}
	if fresh && l.Blend != "" {
		if weights == "" {
			return errors.New("-blend needs -start")
		} else if _, err := os.Stat(l.Blend); err != nil {
			return err
		}
		args = append(args, "--blend="+l.Blend)
	}
	if weights != "" {
		args = append(args, "--start="+weights)
	}
	// An interrupt must leave it time for the last save.
	if l.trainer, err = startTrainer(context.WithoutCancel(ctx), l.Python, args...); err != nil {
		return err
	}
	if l.began, l.used = time.Now(), max(l.WarmUp, l.window.total); fresh {
		l.used, l.curve.Positions = l.WarmUp, l.curve.Positions+l.window.total
		if err = l.writeCurve(); err == nil && source != l.folder && exists(filepath.Join(source, bestNetworkName)) {
			err = l.copyFiles(source, map[string]string{bestWeightsName: bestWeightsName, bestNetworkName: bestNetworkName})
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
func (l *Loop) typical() *window {
	w := newWindow("", l.Window)
	for _, size := range l.Sizes {
		w.add(newPlayer(size, neural.NewEvaluator(neural.Small()), newRandom(), hasty).Play(nil).All(0))
	}
	return w
}

// train runs until it is stopped or reaches a limit, and then saves.
func (l *Loop) train(ctx context.Context) error {
	samples, inStep := l.trainer.batches()
	// A round of steps takes a few seconds. Saving is slow, and takes at most a share of the time.
	steps, saveShare := 8, 0.04
	if l.trainer.GPU {
		steps, saveShare = 128, 0.1
	}
	earnedBy := max(int(float64(steps*samples*inStep)/l.Reuse), 1)
	var recent []losses
	hoursBefore, countHours := l.curve.Hours, l.stopwatch()
	for nextSave, stored := l.began, l.began; ; {
		known := l.window.total
		err := l.window.refresh()
		l.curve.Positions += l.window.total - known
		l.curve.Hours = hoursBefore + countHours()
		last := time.Now()
		over := ctx.Err() != nil || l.Steps > 0 && l.curve.Steps >= l.Steps || l.Duration > 0 && time.Since(l.began) > l.Duration
		switch {
		case err != nil:
		case len(recent) > 0 && (over || last.After(nextSave)):
			err = l.withCores(ctx, 1, func() error { return l.checkpoint(recent) })
			recent, nextSave = nil, last.Add(max(time.Duration(float64(time.Since(last))/saveShare), 20*time.Second))
		case over:
			return l.writeCurve()
		case l.Batch > 0 && l.taken > 0 && last.Sub(stored) > 10*time.Second: // a GPU's games soon leave their network behind
			_, err = l.trainer.ask("store", l.folder)
			stored = last
		case len(recent) == 0 && l.taken > 0 && l.BetweenGates > 0 && l.curve.sinceGate() > l.BetweenGates:
			err = l.withCores(ctx, l.Threads, func() error { return l.gate(ctx) })
		case l.Games != "" || l.used+earnedBy <= l.window.total:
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

// stopwatch returns a count of the hours from now. An hour in which other programs take
// half the run's cores counts as half of one.
func (l *Loop) stopwatch() func() float64 {
	began := time.Now()
	before, known := cpuTime()
	return func() float64 {
		seconds := time.Since(began).Seconds()
		if used, _ := cpuTime(); known {
			seconds = min(seconds, ((used-before).Seconds()+l.trainer.cpuSeconds)/float64(l.Threads))
		}
		return seconds / time.Hour.Seconds()
	}
}

// withCores has some of the players wait while work runs.
func (l *Loop) withCores(ctx context.Context, cores int, work func() error) error {
	if l.cores.Acquire(ctx, int64(cores)) == nil {
		defer l.cores.Release(int64(cores))
	}
	return work()
}

// nextRate rises over the first steps, while the optimisers know little.
func (l *Loop) nextRate() float64 {
	const rising = 40
	l.taken++
	share := min(float64(l.taken)/rising, 1)
	if l.Duration > 0 {
		share = min(share, max(3*(1-float64(time.Since(l.began))/float64(l.Duration)), 0))
	}
	return l.Rate * share
}

// checkpoint saves the network for the players, and adds its losses to the curve.
func (l *Loop) checkpoint(recent []losses) error {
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
	return l.writeCurve()
}
