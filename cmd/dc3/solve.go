package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
	"bitply/dc3"
	"bitply/dc3/tablebase"
)

var solveCommand = cli.Command{
	Name: "solve", Run: runSolve,
	Summary: "Build the 7x6 tablebase, for perfect play from any position.",
	Details: `It takes under a minute on two cores, 1 GB of memory and 90 MB of disk. A file that is
already there is checked, and rebuilt only if it is damaged. The 5x4 board needs no file,
and without one the engine still holds the draw from the 7x6 start.`,
	Examples: []string{"dc3 solve -board 7x6", "dc3 solve -board 7x6 -tablebase-dir /data/bitply", "dc3 solve -counts"},
}

func runSolve(flags *cli.Flags) (err error) {
	s := newSetup(flags)
	s.dirFlag()
	counts := flags.Bool("counts", "list the number of positions at each distance")
	flags.Parse()
	ctx := cli.Interruptible()
	var tb *tablebase.Tablebase
	if s.board == dc3.Large {
		tb, err = openOrBuild(ctx, s.dir)
	} else if err = memory.Require(smallSolveMemory); err == nil {
		fmt.Println("The 5x4 board needs no file: it is solved at each start. For the other, add -board 7x6.")
		tb, err = tablebase.Solve(ctx, s.board, nil)
	}
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; nothing was written")
	} else if err == nil {
		printCounts(tb, *counts)
	}
	return err
}

// largePlies sizes the progress bar: the longest win, and a ply that finds no more.
const largePlies = 50

func openOrBuild(ctx context.Context, dir string) (*tablebase.Tablebase, error) {
	path, err := tablebase.Path(dir)
	if err != nil {
		return nil, fmt.Errorf("%w; name one with -tablebase-dir", err)
	}
	tb, err := tablebase.Open(path, dc3.Large)
	if err == nil {
		if err = tb.Verify(); err == nil {
			fmt.Println("Found", path)
			return tb, nil
		}
		err = errors.Join(err, tb.Close())
	}
	if errors.Is(err, syscall.ENOMEM) {
		return nil, fmt.Errorf("there is not enough memory to map %s", path)
	}
	if err := memory.Require(int64(920+2*runtime.GOMAXPROCS(0)) * memory.MB); err != nil {
		return nil, err
	}
	if !errors.Is(err, os.ErrNotExist) {
		fmt.Fprintf(os.Stderr, "dc3 solve: %v; rebuilding it\n", err)
	}
	bar := cli.NewBar("solving")
	err = build(ctx, path, dc3.Large, func(plies int) { bar.Set(plies, largePlies) })
	if bar.End(); err != nil {
		return nil, err
	}
	fmt.Println("Wrote", path)
	return tablebase.Open(path, dc3.Large)
}

// build solves a board and writes its file. That appears whole or not at all, so
// builds may be interrupted or run side by side.
func build(ctx context.Context, path string, board dc3.Board, progress func(plies int)) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return fmt.Errorf("cannot make the tablebase's folder: %w", err)
	}
	if err := cli.CheckWritable(path); err != nil {
		return err
	}
	tb, err := tablebase.Solve(ctx, board, progress)
	if err != nil {
		return err
	}
	return new(cli.Saver).Stream(path, tb.Continues, tb.Write)
}

func printCounts(tb *tablebase.Tablebase, byDistance bool) {
	counts, draws := tb.Counts()
	var byParity [2]uint64
	for plies, count := range counts {
		byParity[plies%2] += count
		if byDistance {
			fmt.Printf("%d\t%d\n", plies, count)
		}
	}
	fmt.Printf("The side to move wins %d positions, loses %d and draws %d. The longest win takes %d plies.\n",
		byParity[1], byParity[0], draws, len(counts)-1)
}
