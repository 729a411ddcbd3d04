package main

import (
	"fmt"
	"math"

	"bitply/cmd/internal/atomicfile"
	"bitply/cmd/internal/cli"
	"bitply/hex/gen"
	"bitply/hex/rules"
)

var hexBookCommand = cli.Command{
	Name: "hex-book", Operands: "FILE", Summary: "Grow Hex's opening book. Run it again to go on.",
	Examples: []string{"gen hex-book -positions 11=10000,13=5000 book.txt"},
	Run: func(flags *cli.Flags) error {
		book := gen.Book{Write: atomicfile.WriteFile}
		positions := flags.String("positions", "9=400,11=2800,13=1800,14=99,19=182", "a `list` of how many each board should have")
		cli.Var(flags, &book.Playouts, "playouts", "800", "`N` for each position", cli.Between[uint64](2, math.MaxInt32))
		flags.StringVar(&book.Network, "network", "", "the network's `file` (default: the built-in one)")
		flags.Threads(&book.Threads, "`N` threads")
		path := flags.Parse()[0]
		return book.Grow(cli.Interruptible(), path, *positions)
	},
}

var hexTemplatesCommand = cli.Command{
	Name: "hex-templates", Operands: "FILE", Summary: "Find Hex's edge templates.",
	Examples: []string{"gen hex-templates templates.txt"},
	Run: func(flags *cli.Flags) error {
		rows := cli.Flag(flags, "rows", "5", "the furthest `row` from the edge", cli.Between(3, 6))
		path := flags.Parse()[0]
		return atomicfile.WriteFile(path, []byte(gen.Templates(*rows)))
	},
}

var hexStrategyCommand = cli.Command{
	Name: "hex-strategy", Summary: "Grow, pack, mend or verify a proof that Black wins.",
	Examples: []string{"gen hex-strategy verify 9x9.strategy"},
	Commands: []cli.Command{
		strategyCommand("grow", "FOLDER", "Prove White's replies, or go on proving them.", "~/proof", func(flags *cli.Flags, s *gen.Strategy) func([]string) error {
			cli.Var(flags, &s.Megabytes, "hash", "2048", "`MB` for the solver's table", cli.Between(1, 1<<20))
			flags.Shard(&s.Shard, &s.Shards, "grow only part `K/N` of the replies")
			return func([]string) error { return s.Grow(cli.Interruptible()) }
		}),
		strategyCommand("pack", "FOLDER FILE", "Write the claims that are needed.", "~/proof 9x9.strategy", func(_ *cli.Flags, s *gen.Strategy) func([]string) error {
			return func(operands []string) error { return s.Pack(operands[1]) }
		}),
		strategyCommand("mend", "FILE", "Replace the leaves that have become too hard for the solver.", "9x9.strategy", func(_ *cli.Flags, s *gen.Strategy) func([]string) error {
			return func(operands []string) error { return s.Mend(cli.Interruptible(), operands[0], gen.LimitNodes) }
		}),
		strategyCommand("verify", "FILE", "Check the claims from the rules.", "9x9.strategy", func(flags *cli.Flags, s *gen.Strategy) func([]string) error {
			sample := cli.Flag(flags, "sample", "", "check only `N` claims, drawn at random (default: all)", cli.Between(0, math.MaxInt32))
			return func(operands []string) error {
				summary, err := s.Verify(cli.Interruptible(), operands[0], *sample)
				if err == nil {
					fmt.Println(summary)
				}
				return err
			}
		}),
	},
}

// strategyCommand takes a function that declares the command's own flags, and returns its work.
func strategyCommand(name, operands, summary, example string, declare func(*cli.Flags, *gen.Strategy) func([]string) error) cli.Command {
	run := func(flags *cli.Flags) error {
		s := &gen.Strategy{Shards: 1, LeafNodes: gen.LeafNodes, Write: atomicfile.WriteFile}
		side := cli.Flag(flags, "board", "9", "the board's `side`", cli.Between(2, 11))
		first := flags.String("first", gen.FirstStone, "Black's first `cell`")
		flags.Threads(&s.Threads, "`N` threads")
		work := declare(flags, s)
		operands := flags.Parse()
		cell, err := rules.Square(*side).ParseName(*first)
		if err != nil {
			return cli.BadInput(err)
		}
		s.Folder, s.Start = operands[0], rules.NewPosition(rules.Square(*side)).After(cell)
		return work(operands)
	}
	return cli.Command{Name: name, Operands: operands, Summary: summary, Examples: []string{"gen hex-strategy " + name + " " + example}, Run: run}
}
