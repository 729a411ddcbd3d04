package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"bitply/cmd/internal/cli"
	"bitply/hex/engine"
	"bitply/hex/puzzle"
	"bitply/hex/rules"
)

var puzzlesCommand = cli.Command{
	Name: "puzzles", Operands: "[FILE | LINK | FOLDER...]", Run: runPuzzles,
	Summary: "Show puzzles that are proved to have exactly one winning move.",
	Details: `They come from the games that are named, from -selfplay, or else from the built-in ones.
The answers follow the last board, with the refutation of each tempting move.`,
	Examples: []string{
		"hex puzzles -board 9 -grade 3", "hex puzzles -o mine.sgf club/ game.sgf",
		"hex puzzles -board 11 -count 200 -o 11x11.sgf", "hex puzzles -selfplay -board 8 -count 3",
	},
}

func runPuzzles(flags *cli.Flags) error {
	var goal puzzle.Goal
	var options engine.Options
	cli.Var(flags, &goal.Side, "board", "", "only this square `size` (default: any, or 9 for -selfplay)", parseSide)
	cli.Var(flags, &goal.Grade, "grade", "", "only grade `N`, from 1 to 5, the hardest (default: any)", cli.Between(1, puzzle.Grades))
	cli.Var(flags, &goal.Count, "count", "5", "show `N` built-in or self-play puzzles", cli.Between(1, 10_000))
	seed := cli.Flag(flags, "seed", "", "the `number` that picks the puzzles (default: a new one)", cli.Between(0, math.MaxInt32))
	id := flags.String("id", "", "show the built-in puzzle with this `id`")
	selfPlay := flags.Bool("selfplay", "find new puzzles in the network's own games")
	nodes := cli.Flag(flags, "nodes", strconv.Itoa(puzzle.DefaultNodes), "give the solver `N` nodes for each position of a game", cli.Between[uint64](1, 1e12))
	output := cli.Flag(flags, "o", "", "also write the puzzles to this .sgf `file`", parseSGFName)
	flags.Search(&options.Search)
	readOne, show := gameFlags(flags), jsonFlag(flags)
	operands := flags.Parse()
	if !flags.IsSet("seed") {
		*seed = rand.IntN(math.MaxInt32)
	}

	var games gathered
	var chosen []puzzle.Puzzle
	var err error
	switch {
	case len(operands) > 0:
		if err = refuse(flags, "games", "count", "seed", "id", "selfplay"); err == nil {
			games, err = gather(operands, flags.IsSet("game"), readOne)
		}
	case *selfPlay:
		err = refuse(flags, "-selfplay", "id", "nodes", "game")
	case flags.IsSet("id"):
		p, found := puzzle.ByID(*id)
		if chosen, err = append(chosen, p), refuse(flags, "-id", "board", "grade", "count", "seed", "nodes", "game"); !found {
			err = cli.BadInputf("no built-in puzzle has the id %.40q", *id)
		}
	default:
		if chosen, err = puzzle.Pick(goal, uint64(*seed)), refuse(flags, "built-in puzzles", "nodes", "game"); len(chosen) == 0 {
			err = cli.BadInputf("no built-in puzzle has that board and grade; -selfplay finds new ones")
		}
	}
	if err == nil && *output != "" {
		err = cli.CheckWritable(*output, games.files...)
	}
	if err != nil {
		return err
	}
	e, err := newEngine(options)
	if err != nil {
		return err
	}

	ctx, sheet := cli.Interruptible(), &puzzle.Sheet{Puzzles: []puzzle.Solution{}}
	if len(operands) > 0 {
		err = searchGames(ctx, e, sheet, games, goal, *nodes)
	} else if *selfPlay {
		bar := cli.NewBar("playing")
		err = sheet.SelfPlay(ctx, e, goal, *seed, bar.Set)
		bar.End()
	} else {
		err = sheet.Add(ctx, e, chosen...)
	}
	if sheet.Stopped = ctx.Err() != nil; *output != "" && len(sheet.Puzzles) > 0 {
		text, problem := sheet.SGF()
		if problem == nil {
			problem = new(cli.Saver).Save(*output, text)
		}
		err = errors.Join(err, problem)
	}
	return errors.Join(err, show(sheet))
}

func searchGames(ctx context.Context, e *engine.Engine, sheet *puzzle.Sheet, games gathered, goal puzzle.Goal, nodes uint64) error {
	for _, problem := range games.Skipped {
		fmt.Fprintln(os.Stderr, "Skipped:", problem)
	}
	bar := cli.NewBar("solving")
	defer bar.End()
	for i, game := range games.Entries {
		if err := sheet.Search(ctx, e, game.Name, game.Game, goal, nodes); err != nil {
			return err
		}
		bar.Set(i+1, len(games.Entries))
	}
	return cli.BadInput(games.Unread())
}

// refuse names a flag that was given, and would do nothing.
func refuse(flags *cli.Flags, source string, names ...string) error {
	for _, name := range names {
		if flags.IsSet(name) {
			return cli.BadInputf("-%s does not go with %s", name, source)
		}
	}
	return nil
}

func parseSide(text string) (int, error) {
	size, err := rules.ParseSize(text)
	if err == nil && (size != size.Mirrored() || size.Width() < puzzle.LeastSide) {
		err = fmt.Errorf("it must be square, and at least %v", rules.Square(puzzle.LeastSide))
	}
	return size.Width(), err
}

func parseSGFName(path string) (string, error) {
	if !strings.EqualFold(filepath.Ext(path), ".sgf") {
		return "", errors.New("the name must end in .sgf")
	}
	return path, nil
}
