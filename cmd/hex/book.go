package main

import (
	"bitply/cmd/internal/cli"
	"bitply/hex/review"
)

var bookCommand = cli.Command{
	Name: "book", Operands: "[POSITION] [MOVE...]", Run: runBook,
	Summary:  "Show the opening book's moves for a position, with their chances and playouts.",
	Details:  "The position is a board's size, or a file or link as for hex analyze. The default is the empty 11x11 board.",
	Examples: []string{"hex book", "hex book -swap 13x13", "hex book 13x13 a4 swap", "hex book -move 3 game.sgf"},
}

func runBook(flags *cli.Flags) error {
	read, show, swap := positionFlags(flags), jsonFlag(flags), swapFlag(flags)
	operands := flags.Parse()
	if len(operands) == 0 {
		operands = []string{"11x11"}
	}
	source, err := read(operands[0], operands[1:]...)
	if err != nil {
		return err
	} else if source.Request {
		return cli.BadInputf("the book names cells as HTP does; for a tournament request, use hex analyze")
	}
	return show(review.NewOpening(source.Game, *swap))
}
