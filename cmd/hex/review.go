package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"bitply/cmd/internal/cli"
	"bitply/hex/engine"
	"bitply/hex/review"
)

var reviewCommand = cli.Command{
	Name: "review", Operands: "FILE | LINK | FOLDER...", Run: runReview,
	Summary: "Find where a game was lost, and what was better.",
	Details: `A game is an SGF file, a list of moves, or a hexworld or trmph link; "-" is standard input.
Several games, a collection or a folder give a summary for each player, and -time is for each game.
An inaccuracy loses 10 percentage points of the player's chance, a mistake 20 and a blunder 30.
Where the solver proves the result, a blunder is exactly a move that turns a win into a loss.`,
	Examples: []string{
		"hex review game.sgf", "hex review -time 2m -o review.html -o review.sgf game.sgf", "hex review -json '#7,d4c5b5c4'",
		"hex review -time 10s -o pages/game.html club/ download.sgf",
	},
}

func runReview(flags *cli.Flags) error {
	s := studyFlags(flags, "write a page to this .html `file`, or the annotated game to this .sgf one; may be repeated. Several games go to file-1.html and so on",
		formats[*review.Review]{".html": (*review.Review).Page, ".htm": (*review.Review).Page, ".sgf": (*review.Review).Annotated})
	swap := flags.Bool("swap", "the game had the swap rule (default: if it has a swap, or is from Little Golem)")
	readOne := gameFlags(flags)
	games, err := gather(flags.Parse(), flags.IsSet("game"), readOne)
	if err != nil {
		return err
	}
	for i, entry := range games.Entries {
		games.Entries[i].SwapRule = *swap || entry.SwapRule && !flags.IsSet("swap")
	}
	if games.many {
		return reviewMany(s, games)
	}
	source := games.Entries[0]
	return s.run("reviewing", games.files, func(ctx context.Context, e *engine.Engine, options review.Options) (r *review.Review, err error) {
		options.Swap = source.SwapRule
		if r = review.Game(ctx, e, source.Game, options); r.Unreviewed() == source.Len() {
			err = errors.New("stopped before any move was reviewed")
		}
		return r, err
	})
}

// reviewMany writes each game's outputs as soon as it is reviewed.
func reviewMany(s *study[*review.Review], games gathered) (failed error) {
	for i := range games.Entries {
		if err := s.check(numbered(s.outputs, i+1), games.files); err != nil {
			return err
		}
	}
	e, err := newEngine(s.options)
	if err != nil {
		return err
	}
	ctx, bar := cli.Interruptible(), cli.NewBar("reviewing")
	games.Review(ctx, e, s.limits(bar), func(number int, r *review.Review) {
		failed = errors.Join(failed, s.save(numbered(s.outputs, number), r))
	})
	bar.End()
	return errors.Join(failed, s.show(games.Batch), games.Stopped(), cli.BadInput(games.Unread()))
}

// numbered makes game-2.html of game.html.
func numbered(paths []string, number int) (names []string) {
	for _, path := range paths {
		extension := filepath.Ext(path)
		names = append(names, fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), number, extension))
	}
	return names
}

var swapMapCommand = cli.Command{
	Name: "swapmap", Run: runSwapMap,
	Summary:  "Show which first stones to swap, and which are fair.",
	Examples: []string{"hex swapmap", "hex swapmap -board 13 -o swap.svg", "hex swapmap -no-book -time 2m"},
}

func runSwapMap(flags *cli.Flags) error {
	s := studyFlags(flags, "draw the map in this .svg `file`", formats[review.SwapMap]{".svg": func(m review.SwapMap) (string, error) { return m.Picture(), nil }})
	size := boardFlag(flags)
	flags.Parse()
	return s.run("searching", nil, func(ctx context.Context, e *engine.Engine, options review.Options) (review.SwapMap, error) {
		return review.NewSwapMap(ctx, e, *size, options), nil
	})
}

// result is a review or a swap map.
type result interface {
	fmt.Stringer
	Continues(old, text string) bool
	Stopped() error
}

// formats holds the ways to write a result, by a file's extension.
type formats[R result] map[string]func(R) (string, error)

func (f formats[R]) of(path string) func(R) (string, error) {
	return f[strings.ToLower(filepath.Ext(path))]
}

// study is long work that may write files.
type study[R result] struct {
	*settings
	formats formats[R]
	outputs []string
	show    func(fmt.Stringer) error
}

func studyFlags[R result](flags *cli.Flags, outputUsage string, f formats[R]) *study[R] {
	s := &study[R]{formats: f, show: jsonFlag(flags)}
	s.settings = searchFlags(flags, review.DefaultTime.String(), "the `time` for all the searches together; with -playouts, the default is no limit").withBook()
	flags.Func("o", outputUsage, func(path string) error {
		if s.outputs = append(s.outputs, path); f.of(path) == nil {
			return fmt.Errorf("the name must end in %s", strings.Join(slices.Sorted(maps.Keys(f)), " or "))
		}
		return nil
	})
	return s
}

// run checks the outputs before the work. After it, it writes each of them, and prints the result.
func (s *study[R]) run(label string, inputs []string, work func(context.Context, *engine.Engine, review.Options) (R, error)) error {
	if err := s.check(s.outputs, inputs); err != nil {
		return err
	}
	e, err := newEngine(s.options)
	if err != nil {
		return err
	}
	ctx, bar := cli.Interruptible(), cli.NewBar(label)
	r, err := work(ctx, e, s.limits(bar))
	if bar.End(); err != nil {
		return err
	}
	return errors.Join(s.save(s.outputs, r), s.show(r), r.Stopped())
}

func (s *study[R]) limits(bar *cli.Bar) review.Options {
	return review.Options{Time: s.analysisTime(), Playouts: s.playouts, Progress: bar.SetFraction}
}

func (s *study[R]) check(outputs, inputs []string) error {
	for _, path := range outputs {
		if err := cli.CheckWritable(path, append(inputs, s.options.Network)...); err != nil {
			return err
		}
	}
	return nil
}

func (s *study[R]) save(outputs []string, r R) (failed error) {
	saver := cli.Saver{Continues: func(old, text string, _ bool) bool { return r.Continues(old, text) }}
	for _, path := range outputs {
		text, err := s.formats.of(path)(r)
		if err == nil {
			err = saver.Save(path, text)
		}
		failed = errors.Join(failed, err)
	}
	return failed
}
