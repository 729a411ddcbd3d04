package selfplay

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"bitply/hex/rules"
)

// The files of a run's folder.
const (
	weightsName, networkName         = "weights.pt", "network.bin"
	bestWeightsName, bestNetworkName = "best.pt", "best.bin"
)

// mainBoards are those that gates and the held-out set cover.
var mainBoards = []rules.Size{rules.Square(11), rules.Square(13)}

// gate plays the saved network against the best so far, which at first is the built-in one.
// It takes that place if the whole interval of its score is above a half.
func (l *Loop) gate(ctx context.Context) error {
	network, best := filepath.Join(l.folder, networkName), filepath.Join(l.folder, bestNetworkName)
	if !exists(network) {
		l.BetweenGates = 0 // only a GPU can play it
		return nil
	}
	if !exists(best) {
		best = ""
	}
	result, err := l.Match(ctx, network, best, mainBoards, l.Threads)
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	return l.promote(result)
}

func (l *Loop) promote(result Gate) error {
	g := gate{l.curve.progress, result, result.Low > 0.5}
	if g.Promoted {
		if err := l.copyFiles(l.folder, map[string]string{weightsName: bestWeightsName, networkName: bestNetworkName}); err != nil {
			return err
		}
	}
	l.curve.Gates = append(l.curve.Gates, g)
	fmt.Println(time.Now().Format(time.TimeOnly), g)
	return l.writeCurve()
}

// copyFiles takes each name in a folder to its new name in the loop's.
func (l *Loop) copyFiles(from string, names map[string]string) error {
	for name, newName := range names {
		data, err := os.ReadFile(filepath.Join(from, name))
		if err == nil {
			err = l.Write(filepath.Join(l.folder, newName), data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
