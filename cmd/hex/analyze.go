package main

import (
	"encoding/json"
	"fmt"
	"os"

	"bitply/cmd/internal/cli"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/review"
	"bitply/hex/rules"
	"bitply/search"
)

const positionDetails = `The position is in an SGF file, a tournament request, a list of moves, or a hexworld or trmph
link; "-" is standard input, and a size such as 13x13 is the empty board. Any MOVEs are played from
there. Cells are named as the input names them.`

var analyzeCommand = cli.Command{
	Name: "analyze", Operands: "FILE | LINK | SIZE [MOVE...]", Run: runAnalyze,
	Summary:  "Show a position's best move, chance of winning and expected line.",
	Details:  positionDetails,
	Examples: []string{"hex analyze -move 12 -top 5 game.sgf", "hex analyze -move 10 game.sgf l4 k5", "hex analyze -swap 13x13 c2", "hex analyze -json -time 10s request.txt", "hex analyze 'https://hexworld.org/board/#11r9c1,b4:sh4g8'"},
}

func runAnalyze(flags *cli.Flags) error {
	s := searchFlags(flags, "3s", "the `time` to think; with -depth or -playouts, the default is no limit").withAlgorithm().withBook()
	depth := cli.Flag(flags, "depth", "", "search by alpha-beta to depth `N`; a forced move counts as one, and an unlikely move as several", cli.Between(1, search.MaxPly))
	top := cli.Flag(flags, "top", "", "also list the best `N` moves, each with its chance, visits and line", cli.Between(1, rules.MaxSide*rules.MaxSide))
	swap := swapFlag(flags)
	return examine(flags, &s.options, func(e *engine.Engine, source record.Source) (r analysis.Result, err error) {
		if *top > 0 && (s.options.AlphaBeta || *depth > 0) {
			return r, cli.BadInputf("-top needs the best-first search: leave out -depth and -search alphabeta")
		} else if *swap && source.Request {
			return r, cli.BadInputf("-swap does not apply to a request: the tournament has no swap rule")
		}
		limits := analysis.Limits{Time: s.analysisTime(), Playouts: s.playouts, Depth: *depth, Candidates: *top, Banned: source.Banned, Exhaustive: true}
		return review.Analyze(cli.Interruptible(), e, source.Game, limits, *swap), nil
	})
}

// examine declares the flags that analyze and solve share, parses, and
// prints what think makes of the operand.
func examine(flags *cli.Flags, options *engine.Options, think func(*engine.Engine, record.Source) (analysis.Result, error)) error {
	read, show := positionFlags(flags), jsonFlag(flags)
	operands := flags.Parse()
	source, err := read(operands[0], operands[1:]...)
	if err != nil {
		return err
	}
	e, err := newEngine(*options)
	if err != nil {
		return err
	}
	result, err := think(e, source)
	if err != nil {
		return err
	}
	return show(review.NewReport(source, result))
}

// jsonFlag declares -json, and returns the printer of a command's result.
func jsonFlag(flags *cli.Flags) func(fmt.Stringer) error {
	asJSON := flags.Bool("json", "print one JSON object")
	return func(result fmt.Stringer) error {
		if *asJSON {
			return json.NewEncoder(os.Stdout).Encode(result)
		}
		_, err := fmt.Print(result)
		return err
	}
}
