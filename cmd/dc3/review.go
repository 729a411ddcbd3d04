package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"bitply/cmd/internal/cli"
	"bitply/dc3/review"
)

var reviewCommand = cli.Command{
	Name: "review", Operands: "FILE | MOVE...", Run: runReview,
	Summary: "Name each move that threw away a win or a draw, and the better one.",
	Details: `FILE holds a game log or a list of moves; "-" is standard input. A move is marked only by proof.
On 7x6 without the tablebase, some moves may be left unjudged.`,
	Examples: []string{"dc3 review game.log", "dc3 review -json 11E 52W 13E"},
}

func runReview(flags *cli.Flags) error {
	s := newSetup(flags)
	s.turnFlag()
	s.engineFlags("1s", "the `time` for each position that needs a search; with -depth, the default is no limit")
	asJSON := flags.Bool("json", "print one JSON object")
	_, log, err := s.readLine(s.Parse())
	if err != nil {
		return err
	} else if err := review.Check(log); err != nil {
		return cli.BadInput(err)
	}
	e, err := s.newEngine()
	if err != nil {
		return err
	}
	options, end := review.Options{Limits: s.limits}, func() {}
	if s.options.Tablebases.For(s.board) == nil {
		bar := cli.NewBar("reviewing")
		options.Progress, end = bar.Set, bar.End
	}
	r, err := review.Game(cli.Interruptible(), e, log, options)
	if end(); err != nil {
		return err
	} else if *asJSON {
		err = json.NewEncoder(os.Stdout).Encode(r)
	} else {
		_, err = fmt.Print(r)
	}
	if r.Stopped {
		return errors.Join(err, errors.New("stopped before the last move"))
	}
	return err
}
