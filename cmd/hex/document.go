package main

import (
	"flag"
	"os"

	"bitply/cmd/internal/cli"
	"bitply/hex/record"
)

// documentFlags declares -move, and returns a reader of the FILE or LINK operand.
func documentFlags(flags *flag.FlagSet) func(operands []string) (record.Source, error) {
	var moves int
	cli.Parsed(flags, &moves, "move", "", "take the position after `N` moves (default: the last)", cli.Between(0, 1<<20))
	return func(operands []string) (d record.Source, err error) {
		if len(operands) != 1 {
			return d, cli.BadInputf(`expected one file, link or "-", but got %d`, len(operands))
		}
		if _, statErr := os.Stat(operands[0]); statErr != nil && record.IsLink(operands[0]) {
			d, err = record.Read(operands[0])
		} else {
			d, err = cli.ParseFile(operands[0], record.Read)
		}
		if err != nil {
			return d, cli.BadInput(err)
		}
		if cli.IsSet(flags, "move") {
			d.Shown = moves
		}
		return d, cli.BadInput(d.Rewind(d.Shown))
	}
}
