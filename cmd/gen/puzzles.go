package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"bitply/cmd/internal/atomicfile"
	"bitply/cmd/internal/cli"
	"bitply/hex/engine"
	"bitply/hex/puzzle"
	"bitply/hex/rules"
	"bitply/search"
)

var hexPuzzlesCommand = cli.Command{
	Name: "hex-puzzles", Summary: "Grow or check Hex's puzzles.",
	Examples: []string{"gen hex-puzzles check puzzles.txt"},
	Commands: []cli.Command{{
		Name: "grow", Operands: "FILE", Run: growPuzzles, Summary: "Find puzzles in self-play. Run it again to go on.",
		Examples: []string{"gen hex-puzzles grow -puzzles 11=500,13=500 puzzles.txt"},
	}, {
		Name: "check", Operands: "FILE", Run: checkPuzzles, Summary: "Prove every move of every puzzle.",
		Examples: []string{"gen hex-puzzles check puzzles.txt"},
	}},
}

// puzzleOptions has one thread, so that a run gives the same file however often it is stopped.
var puzzleOptions = engine.Options{Search: search.Options{Threads: 1, HashMB: 16}}

func parseGoals(list string) (goals []puzzle.Goal, err error) {
	for item := range strings.SplitSeq(list, ",") {
		side, count, _ := strings.Cut(item, "=")
		var g puzzle.Goal
		if g.Side, err = cli.Between(puzzle.LeastSide, rules.MaxSide)(side); err != nil {
			return nil, fmt.Errorf("the side in %q: %w", item, err)
		} else if g.Count, err = cli.Between(0, 10_000)(count); err != nil {
			return nil, fmt.Errorf("the count in %q: %w", item, err)
		}
		goals = append(goals, g)
	}
	return goals, nil
}

func growPuzzles(flags *cli.Flags) error {
	goals := cli.Flag(flags, "puzzles", "5=50,6=110,7=200,8=140,9=200,10=80,11=150,12=40,13=60", "a `list` of how many each board should have", parseGoals)
	path := flags.Parse()[0]
	c, err := cli.ParseFile(path, puzzle.Parse)
	if _, missing := os.Stat(path); errors.Is(missing, os.ErrNotExist) {
		c, err = &puzzle.Collection{Games: map[int]int{}}, atomicfile.Try(path)
	}
	if err != nil {
		return err
	}
	e, err := engine.New(puzzleOptions)
	if err != nil {
		return err
	}
	ctx, saved := cli.Interruptible(), time.Now()
	save := func() error {
		saved = time.Now()
		return atomicfile.WriteFile(path, []byte(c.String()))
	}
	for _, goal := range *goals {
		bar := cli.NewBar(rules.Square(goal.Side).String())
		err := c.Grow(ctx, e, goal, func(have int) error {
			if bar.Set(have, goal.Count); time.Since(saved) < 5*time.Second {
				return nil
			}
			return save()
		})
		bar.End()
		if err := errors.Join(err, save()); err != nil {
			return err
		}
	}
	return nil
}

func checkPuzzles(flags *cli.Flags) error {
	c, err := cli.ParseFile(flags.Parse()[0], puzzle.Parse)
	if err != nil {
		return err
	}
	e, err := engine.New(puzzleOptions)
	if err != nil {
		return err
	}
	var total, most uint64
	ctx := cli.Interruptible()
	for _, p := range c.Puzzles {
		nodes, err := puzzle.Check(ctx, e, p)
		if err != nil {
			return err
		}
		total, most = total+nodes, max(most, nodes)
	}
	fmt.Printf("Each of the %d puzzles has exactly one winning move. They took %d nodes, and none over %d.\n", len(c.Puzzles), total, most)
	return nil
}
