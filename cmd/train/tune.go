package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"sync"

	"bitply/cmd/internal/atomicfile"
	"bitply/cmd/internal/cli"
	"bitply/hex/engine"

	"golang.org/x/sync/errgroup"
)

// axis is a parameter that SPSA varies: by a factor of e to the step, or if it has an
// upper bound, by the step itself. A step should be worth some tens of Elo.
type axis struct {
	value      *float32
	step, most float64
}

func axes(p *engine.Parameters) []axis {
	return []axis{
		{&p.Exploration, 0.35, 0}, {&p.ExplorationGrowth, 0.5, 0}, {&p.VarianceScaling, 0.3, 1}, {&p.FPUReduction, 0.15, 2},
		{&p.ValueWeighting, 0.3, 1}, {&p.BiasCorrection, 0.25, 1}, {&p.LCB, 1.5, 10},
		{&p.PolicyTemperature, 0.2, 0}, {&p.ValueScale, 0.3, 0},
		{&p.SolverShare, 0.8, 0}, {&p.SolverLopsided, 0.2, 2}, {&p.SolverLate, 1, 8},
	}
}

// moved returns p after so many steps along each axis, with or against its sign.
func moved(p engine.Parameters, signs uint64, steps float64) engine.Parameters {
	for i, a := range axes(&p) {
		change := a.step * steps * float64(int(signs>>i&1)*2-1)
		if a.most == 0 {
			*a.value *= float32(math.Exp(change))
		} else {
			*a.value = float32(min(max(float64(*a.value)+change, 0), a.most))
		}
	}
	return p
}

// tuner is the state of a run, and its checkpoint. Version 1 has one more parameter, which is ignored.
type tuner struct {
	Version    int
	Pairs      int
	Parameters engine.Parameters
	mu         sync.Mutex
}

const tunerVersion = 2

func runTune(flags *cli.Flags) error {
	p := declarePairing(flags, "50ms")
	pairs := cli.Flag(flags, "pairs", "2000", "`N` pairs of games, counting those in the checkpoint", count)
	rate := cli.Flag(flags, "rate", "0.015", "the `steps` by which each net win moves the parameters", positive)
	path := operand(flags)
	t := &tuner{Version: tunerVersion, Parameters: engine.Tuned(*p.size)}
	if data, err := os.ReadFile(path); err == nil {
		if t.Version = 0; json.Unmarshal(data, t) != nil || t.Version < 1 || t.Version > tunerVersion {
			return fmt.Errorf("%s is not a checkpoint of train tune", path)
		}
		t.Version = tunerVersion
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	ctx := cli.Interruptible()
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(p.threads)
	for pair := t.Pairs; pair < *pairs && running.Err() == nil; pair++ {
		group.Go(func() error { return t.step(running, p, *rate, path) })
	}
	if err := group.Wait(); err != nil && ctx.Err() == nil {
		return err
	}
	fmt.Printf("after %d pairs: %s\n", t.Pairs, asJSON(t.Parameters))
	return nil
}

// step plays a pair of games between two opposite changes, and moves towards the winner.
func (t *tuner) step(ctx context.Context, p *pairing, rate float64, path string) error {
	t.mu.Lock()
	centre, signs := t.Parameters, rand.Uint64()
	t.mu.Unlock()
	player := func(steps float64) []string {
		return []string{"-parameters", string(asJSON(moved(centre, signs, steps)))}
	}
	games, err := p.play(ctx, [2][]string{player(1), player(-1)}, 1, rand.Uint64())
	if err != nil {
		return err
	}
	netWins := 2 * (firstWins(games[0]) + firstWins(games[1]) - 1)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.Parameters, t.Pairs = moved(t.Parameters, signs, rate*float64(netWins)), t.Pairs+1
	return atomicfile.WriteFile(path, asJSON(t))
}

func asJSON(value any) []byte {
	data, _ := json.Marshal(value) // numbers alone cannot fail
	return data
}
