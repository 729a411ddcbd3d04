package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/review"
	"bitply/hex/rules"
)

// study holds the flags that review and swapmap share.
type study struct {
	flags    *cli.Flags
	options  engine.Options
	playouts uint64
	time     time.Duration
	asJSON   bool
	outputs  []string
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func studyFlags(flags *cli.Flags, outputUsage string, extensions ...string) *study {
	s := &study{flags: flags, options: engine.Options{NoBook: true}}
	bestFirstFlags(flags, &s.options, &s.playouts)
	cli.Var(flags, &s.time, "time", "30s", "the `time` for all the searches together; with -playouts, the default is no limit", cli.PositiveDuration)
	flags.BoolVar(&s.asJSON, "json", "print one JSON object")
	flags.Func("o", outputUsage, func(path string) error {
		if !slices.Contains(extensions, extension(path)) {
			return fmt.Errorf("the name must end in %s", strings.Join(extensions, " or "))
		}
		s.outputs = append(s.outputs, path)
		return nil
	})
	return s
}

// begin checks the outputs before the long work, and makes its engine.
func (s *study) begin(inputs ...string) (*engine.Engine, error) {
	if s.playouts > 0 && !s.flags.IsSet("time") {
		s.time = 0
	}
	for _, path := range s.outputs {
		if err := cli.CheckWritable(path, append(inputs, s.options.Network)...); err != nil {
			return nil, err
		}
	}
	return newEngine(s.options)
}

// finish writes each output, then prints the result. Work that was stopped continues no file.
func (s *study) finish(result fmt.Stringer, stopped bool, continues func(old, text string) bool, render func(extension string) (string, error)) (failed error) {
	saver := cli.Saver{Continues: func(old, text string, _ bool) bool { return !stopped && continues(old, text) }}
	for _, path := range s.outputs {
		text, err := render(extension(path))
		if err == nil {
			err = saver.Save(path, text)
		}
		failed = errors.Join(failed, err)
	}
	if s.asJSON {
		return errors.Join(failed, json.NewEncoder(os.Stdout).Encode(result))
	}
	_, err := fmt.Print(result)
	return errors.Join(failed, err)
}

var reviewCommand = cli.Command{
	Name: "review", Operands: "FILE | LINK",
	Summary: "Find where a game was lost, and what was better.",
	Details: `The game is an SGF file, a list of moves, or a hexworld or trmph link; "-" is standard input.
An inaccuracy loses 10 percentage points of the player's chance, a mistake 20 and a blunder 30.
Where the solver proves the result, a blunder is exactly a move that turns a win into a loss.`,
	Examples: []string{"hex review game.sgf", "hex review -time 2m -o review.html -o review.sgf game.sgf", "hex review -json '#7,d4c5b5c4'"},
	Run:      runReview,
}

func runReview(flags *cli.Flags) error {
	s := studyFlags(flags, "write a page to this .html `file`, or the annotated game to this .sgf one; may be repeated", ".html", ".htm", ".sgf")
	swap := flags.Bool("swap", "the game had the swap rule (default: if it has a swap, or is from Little Golem)")
	read := sourceFlags(flags)
	operands := flags.Parse()
	d, err := read(operands)
	if err != nil {
		return err
	}
	if d.Len() == 0 {
		return cli.BadInputf("there are no moves to review; for a position, use hex analyze")
	}
	if !flags.IsSet("swap") {
		*swap = d.SwapRule
	}
	e, err := s.begin(operands[0])
	if err != nil {
		return err
	}
	ctx := cli.Interruptible()
	bar := cli.NewBar("reviewing")
	r := review.Game(ctx, e, d.Game, review.Options{Time: s.time, Playouts: s.playouts, Swap: *swap, Progress: bar.SetFraction})
	if bar.End(); r.Unreviewed() == d.Len() {
		return errors.New("stopped before any move was reviewed")
	}
	err = s.finish(r, r.Stopped, review.ContinuesPage, func(extension string) (string, error) {
		if extension == ".sgf" {
			return r.Annotated()
		}
		return r.Page()
	})
	if r.Unreviewed() > 0 {
		err = errors.Join(err, fmt.Errorf("stopped, so the review starts at move %d", r.Unreviewed()+1))
	} else if r.Stopped {
		err = errors.Join(err, errors.New("stopped before the second look at the marks"))
	}
	return err
}

var swapMapCommand = cli.Command{
	Name:     "swapmap",
	Summary:  "Show which first stones to swap, and which are fair.",
	Examples: []string{"hex swapmap", "hex swapmap -board 13 -time 2m -o swap.svg"},
	Run:      runSwapMap,
}

func runSwapMap(flags *cli.Flags) error {
	s := studyFlags(flags, "draw the map in this .svg `file`", ".svg")
	var size rules.Size
	cli.Var(flags, &size, "board", "11", "the board's `size`, such as 13 or 9x7", rules.ParseSize)
	flags.Parse()
	e, err := s.begin()
	if err != nil {
		return err
	}
	limits := analysis.Limits{Playouts: s.playouts}
	if searches := (size.Cells().Count() + 1) / 2; s.time > 0 {
		limits.Time = max(s.time/time.Duration(searches), time.Millisecond)
	}
	ctx := cli.Interruptible()
	bar := cli.NewBar("searching")
	m := review.SwapMap{Size: size, Stones: e.SwapMap(ctx, size, limits, bar.Set)}
	bar.End()
	stopped, continues := ctx.Err() != nil, func(old, _ string) bool { return m.ContinuesPicture(old) }
	err = s.finish(m, stopped, continues, func(string) (string, error) { return m.Picture(), nil })
	if stopped {
		err = errors.Join(err, errors.New("stopped, so the stones that were not searched have the network's guess"))
	}
	return err
}
