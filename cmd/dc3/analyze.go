package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"

	"bitply/cmd/internal/cli"
	"bitply/dc3"
	"bitply/dc3/engine"
)

var analyzeCommand = cli.Command{
	Name: "analyze", Operands: "[FILE]",
	Summary: "Show a position's best move, result and expected line.",
	Details: `FILE holds a board or a game log; "-" is standard input, and no FILE is the start.`,
	Examples: []string{
		"dc3 analyze -moves",
		"dc3 analyze -turn black -json board.txt",
		"dc3 analyze -board 7x6 -no-tablebase -time 10s -v",
		"dc3 analyze -algorithm minimax -heuristic naive -depth 6",
	},
	Run: runAnalyze,
}

func runAnalyze(flags *cli.Flags) error {
	readGame := gameFlags(flags)
	settings := engineFlags(flags, "3s", "the `time` to search; with -depth, the default is no limit")
	asJSON := flags.Bool("json", "print one JSON object")
	everyMove := flags.Bool("moves", "list every move's result too")
	verbose := flags.Bool("v", "show the search's progress on standard error")
	operands := flags.Parse()
	game, _, err := readGame(operands)
	if err != nil {
		return err
	}
	options, limits := settings()
	if *everyMove {
		limits.Time = (limits.Time + 1) / 2 // half for the position, half for its moves
	}
	if *verbose {
		limits.Progress = func(a engine.Result) {
			fmt.Fprintf(os.Stderr, "depth %d  %v  nodes %d  %.3fs  %s\n", a.Depth, a.Score, a.Nodes, a.Elapsed.Seconds(), a.Line())
		}
	}
	if err := demand(flags, game.Start().Board(), options).Require(options.Search); err != nil {
		return err
	}
	e, err := engine.New(options)
	if err != nil {
		return err
	}
	e.Prepare(game.Start().Board())
	ctx := cli.Interruptible()
	a := e.Search(ctx, game, limits)
	if *everyMove && !game.Outcome().Over() {
		a.Candidates = e.Candidates(ctx, game, limits)
	}
	if *asJSON {
		return json.NewEncoder(os.Stdout).Encode(a)
	}
	printAnalysis(game, a)
	return nil
}

func printAnalysis(game *dc3.Game, a engine.Result) {
	fmt.Print(game.Position())
	if outcome := game.Outcome(); outcome.Over() {
		fmt.Printf("Game over: %v.\n", outcome)
		return
	}
	fmt.Printf("to move:   %v\nbest move: %v\nresult:    %v\nline:      %s\n", game.Position().Turn(), a.Move, a.Verdict, a.Line())
	if a.FromTablebase {
		fmt.Println("source:    tablebase")
	} else {
		fmt.Printf("source:    search to depth %d, %d nodes in %.3f s\n", a.Depth, a.Nodes, a.Elapsed.Seconds())
	}
	for _, m := range a.Candidates {
		fmt.Printf("  %v  %v\n", m.Move, m.Verdict)
	}
}

const maxPerftDepth = 20

var perftCommand = cli.Command{
	Name: "perft", Operands: "[DEPTH] [FILE]",
	Summary:  "Count the move sequences of each length, to check the rules.",
	Details:  "Each line has a depth and its count. A won game is not continued, and repetition is ignored.",
	Examples: []string{"dc3 perft 8", "dc3 perft -board 7x6 -depth 7", "dc3 perft -turn black 5 board.txt"},
	Run:      runPerft,
}

func runPerft(flags *cli.Flags) error {
	readGame := gameFlags(flags)
	var depth int
	parseDepth := cli.Between(1, maxPerftDepth)
	cli.Var(flags, &depth, "depth", "6", "count up to `N` plies", parseDepth)
	operands := flags.Parse()
	if len(operands) > 0 {
		if _, err := strconv.Atoi(operands[0]); err == nil {
			if depth, err = parseDepth(operands[0]); err != nil {
				return cli.BadInputf("the depth is %s: %v", operands[0], err)
			}
			operands = operands[1:]
		}
	}
	game, _, err := readGame(operands)
	if err != nil {
		return err
	}
	for plies := 1; plies <= depth; plies++ {
		fmt.Printf("%d\t%d\n", plies, game.Position().Perft(plies))
	}
	return nil
}
