package main

import (
	"math/rand/v2"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/site"
	"bitply/hex/record"
	"bitply/hex/web"
)

var webCommand = cli.Command{
	Name: "web", Operands: "[FILE | LINK]", Run: runWeb,
	Summary:  "Play, study, review and solve puzzles on a board in the browser.",
	Details:  "FILE or LINK is a game to open. The board is served to this machine only.",
	Examples: []string{"hex web", "hex web game.sgf", "hex web -threads 1 -hash 64 -no-open"},
}

func runWeb(flags *cli.Flags) (err error) {
	s := searchFlags(flags, "2s", "the `time` for a move at the best level, and for a hint")
	read, serve := gameFlags(flags), site.Flags(flags, 7311)
	operands := flags.Parse()
	board := web.Board{MoveTime: s.time, Playouts: s.playouts, Decode: func(raw []byte) (string, error) { return cli.DecodeAs(raw, record.Charset) }}
	for _, operand := range operands {
		source, err := read(operand)
		if err != nil {
			return err
		} else if board.Given, err = web.NewRecord(source); err != nil {
			return cli.InFile(operand, err)
		}
	}
	s.options.Seed = rand.Uint64()
	if board.Engine, err = newEngine(s.options); err != nil {
		return err
	}
	return serve(board.Site(), board.Given != nil)
}
