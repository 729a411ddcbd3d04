package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"bitply/bench/arena"
	"bitply/bench/stats"
	"bitply/hex/rules"
)

// The files of a run's folder.
const (
	weightsName, networkName         = "weights.pt", "network.bin"
	bestWeightsName, bestNetworkName = "best.pt", "best.bin"
)

// A gate counts playouts, so that a busy machine does not sway it.
const gatePairs, gatePlayouts = 50, "-playouts=150"

// mainSides are the boards that gates and the held-out set cover.
var mainSides = []int{11, 13}

// gate plays the saved network against the best so far, which at first is the built-in one.
// It takes that place if the whole interval of its score is above a half.
func (l *loop) gate(ctx context.Context) error {
	network, best := filepath.Join(l.folder, networkName), filepath.Join(l.folder, bestNetworkName)
	if !exists(network) {
		l.betweenGates = 0 // only a GPU can play it
		return nil
	}
	if !exists(best) {
		best = ""
	}
	pairs := make(stats.Sample, 3)
	for _, side := range mainSides {
		p := pairing{size: new(rules.Square(side)), threads: l.threads, limit: time.Hour}
		match, err := p.match([2][]string{{gatePlayouts, "--", network}, {gatePlayouts, "--", best}}, gatePairs, newRandom())
		if err == nil {
			err = match.Run(ctx, arena.Plan{Rounds: gatePairs, Concurrency: l.threads, Finished: refuseFaults})
		}
		if ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
		countPairs(pairs, match.Games)
	}
	return l.promote(pairs)
}

func (l *loop) promote(pairs stats.Sample) error {
	e := pairs.Estimate()
	g := gate{progress: l.curve.progress, Games: 2 * pairs.Size(), Score: e.Score, Low: e.Low, High: e.High, Promoted: e.Low > 0.5}
	if g.Promoted {
		if err := copyFiles(l.folder, l.folder, map[string]string{weightsName: bestWeightsName, networkName: bestNetworkName}); err != nil {
			return err
		}
	}
	l.curve.Gates = append(l.curve.Gates, g)
	fmt.Println(time.Now().Format(time.TimeOnly), g)
	return l.curve.write(l.folder)
}

// copyFiles takes each name in one folder to its new name in another.
func copyFiles(from, to string, names map[string]string) error {
	for name, newName := range names {
		data, err := os.ReadFile(filepath.Join(from, name))
		if err == nil {
			err = writeFile(filepath.Join(to, newName), data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
