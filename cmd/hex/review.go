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
	Name: "review", Operands: "FILE | LINK", Run: runReview,
	Summary: "Find where a game was lost, and what was better.",
	Details: `The game is an SGF file, a list of moves, or a hexworld or trmph link; "-" is standard input.
An inaccuracy loses 10 percentage points of the player's chance, a mistake 20 and a blunder 30.
Where the solver proves the result, a blunder is exactly a move that turns a win into a loss.`,
	Examples: []string{"hex review game.sgf", "hex review -time 2m -o review.html -o review.sgf game.sgf", "hex review -json '#7,d4c5b5c4'"},
}

func runReview(flags *cli.Flags) error {
	s := studyFlags(flags, "write a page to this .html `file`, or the annotated game to this .sgf one; may be repeated",
		formats[*review.Review]{".html": (*review.Review).Page, ".htm": (*review.Review).Page, ".sgf": (*review.Review).Annotated})
	swap := flags.Bool("swap", "the game had the swap rule (default: if it has a swap, or is from Little Golem)")
	read := gameFlags(flags)
	operand := flags.Parse()[0]
	source, err := read(operand)
	if err != nil {
		return err
	} else if source.Len() == 0 {
		return cli.BadInputf("there are no moves to review; for a position, use hex analyze")
	}
	return s.run("reviewing", operand, func(ctx context.Context, e *engine.Engine, options review.Options) (r *review.Review, err error) {
		options.Swap = *swap || source.SwapRule && !flags.IsSet("swap")
		if r = review.Game(ctx, e, source.Game, options); r.Unreviewed() == source.Len() {
			err = errors.New("stopped before any move was reviewed")
		}
		return r, err
	})
}

var swapMapCommand = cli.Command{
	Name: "swapmap", Run: runSwapMap,
	Summary:  "Show which first stones to swap, and which are fair.",
	Examples: []string{"hex swapmap", "hex swapmap -board 13 -time 2m -o swap.svg"},
}

func runSwapMap(flags *cli.Flags) error {
	s := studyFlags(flags, "draw the map in this .svg `file`", formats[review.SwapMap]{".svg": func(m review.SwapMap) (string, error) { return m.Picture(), nil }})
	size := boardFlag(flags)
	flags.Parse()
	return s.run("searching", "", func(ctx context.Context, e *engine.Engine, options review.Options) (review.SwapMap, error) {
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
	s.settings = searchFlags(flags, "30s", "the `time` for all the searches together; with -playouts, the default is no limit").withBook()
	flags.Func("o", outputUsage, func(path string) error {
		if s.outputs = append(s.outputs, path); f.of(path) == nil {
			return fmt.Errorf("the name must end in %s", strings.Join(slices.Sorted(maps.Keys(f)), " or "))
		}
		return nil
	})
	return s
}

// run checks the outputs before the work. After it, it writes each of them, and prints the result.
func (s *study[R]) run(label, input string, work func(context.Context, *engine.Engine, review.Options) (R, error)) (failed error) {
	for _, path := range s.outputs {
		if err := cli.CheckWritable(path, input, s.options.Network); err != nil {
			return err
		}
	}
	e, err := newEngine(s.options)
	if err != nil {
		return err
	}
	ctx, bar := cli.Interruptible(), cli.NewBar(label)
	r, err := work(ctx, e, review.Options{Time: s.analysisTime(), Playouts: s.playouts, Progress: bar.SetFraction})
	if bar.End(); err != nil {
		return err
	}
	saver := cli.Saver{Continues: func(old, text string, _ bool) bool { return r.Continues(old, text) }}
	for _, path := range s.outputs {
		text, err := s.formats.of(path)(r)
		if err == nil {
			err = saver.Save(path, text)
		}
		failed = errors.Join(failed, err)
	}
	return errors.Join(failed, s.show(r), r.Stopped())
}
