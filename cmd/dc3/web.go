package main

import (
	"math/rand/v2"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/site"
	"bitply/dc3/web"
)

var webCommand = cli.Command{
	Name: "web", Operands: "[FILE]", Run: runWeb,
	Summary:  "Play, analyse and review games on a board in the browser.",
	Details:  "FILE holds a board, a game log or a list of moves to open. The board is served to this machine only.",
	Examples: []string{"dc3 web", "dc3 web game.log", "dc3 web -threads 1 -no-open"},
}

func runWeb(flags *cli.Flags) (err error) {
	s := &setup{Flags: flags}
	s.Search(&s.options.Search)
	cli.Var(flags, &s.limits.Time, "time", "1s", "the `time` for a move, and for a position that needs a search", cli.PositiveDuration)
	s.dirFlag()
	serve := site.Flags(flags, 7303)
	operands := s.Parse()
	board := web.Board{Limits: s.limits, Decode: cli.Decode}
	if len(operands) > 0 {
		log, _, err := s.readLog(operands)
		if err != nil {
			return err
		} else if err := web.Check(log); err != nil {
			return cli.InFile(operands[0], err)
		}
		board.Given = &log
	}
	s.options.Seed = rand.Uint64()
	if board.Engine, err = s.newEngine(); err != nil {
		return err
	}
	return serve(board.Site(), board.Given != nil)
}
