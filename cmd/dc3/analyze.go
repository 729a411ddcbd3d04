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
	Name: "analyze", Operands: "[FILE] [MOVE...]", Run: runAnalyze,
	Summary: "Show a position's best move, result and expected line.",
	Details: `FILE holds a board, a game log or a list of moves; "-" is standard input, and no FILE is the start.
Any moves after it are played first.`,
	Examples: []string{
		"dc3 analyze -moves",
		"dc3 analyze 11E 51W",
		"dc3 analyze -move 10 game.log 23N",
		"dc3 analyze -turn black -json board.txt",
		"dc3 analyze -board 7x6 -no-tablebase -time 10s -v",
		"dc3 analyze -algorithm minimax -heuristic naive -depth 6",
	},
}

func runAnalyze(flags *cli.Flags) error {
	s := newSetup(flags)
	s.turnFlag()
	s.engineFlags("3s", "the `time` to search; with -depth, the default is no limit")
	cli.Var(flags, &s.moves, "move", "", "take the position after `N` moves of FILE (default: the last)", cli.Between(0, 1<<30))
	asJSON := flags.Bool("json", "print one JSON object")
	everyMove := flags.Bool("moves", "list every move's result too")
	verbose := flags.Bool("v", "show the search's progress on standard error")
	game, _, err := s.readLine(s.Parse())
	if err != nil {
		return err
	}
	if *everyMove {
		s.limits.Time = (s.limits.Time + 1) / 2 // half for the position, half for its moves
	}
	if *verbose {
		s.limits.Progress = func(r engine.Result) {
			fmt.Fprintf(os.Stderr, "depth %d  %v  nodes %d  %.3fs  %s\n", r.Depth, r.Score, r.Nodes, r.Elapsed.Seconds(), dc3.JoinMoves(r.PV))
		}
	}
	e, err := s.newEngine()
	if err != nil {
		return err
	}
	ctx := cli.Interruptible()
	r := e.Search(ctx, game, s.limits)
	if *everyMove && !game.Outcome().Over() {
		r.Candidates = e.Candidates(ctx, game, s.limits)
	}
	if *asJSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	printAnalysis(game, r)
	return nil
}

func printAnalysis(game *dc3.Game, r engine.Result) {
	fmt.Print(game.Position())
	if outcome := game.Outcome(); outcome.Over() {
		fmt.Printf("Game over: %v.\n", outcome)
		return
	}
	fmt.Printf("to move:   %v\nbest move: %v\nresult:    %v\nline:      %s\n", game.Position().Turn(), r.Move, r.Verdict, dc3.JoinMoves(r.PV))
	if r.FromTablebase {
		fmt.Println("source:    tablebase")
	} else {
		fmt.Printf("source:    search to depth %d, %d nodes in %.3f s\n", r.Depth, r.Nodes, r.Elapsed.Seconds())
	}
	for _, m := range r.Candidates {
		fmt.Printf("  %v  %v\n", m.Move, m.Verdict)
	}
}

var perftCommand = cli.Command{
	Name: "perft", Operands: "[DEPTH] [FILE]", Run: runPerft,
	Summary:  "Count the move sequences of each length, to check the rules.",
	Details:  "Each line has a depth and its count. A won game is not continued, and repetition is ignored.",
	Examples: []string{"dc3 perft 8", "dc3 perft -board 7x6 -depth 7", "dc3 perft -turn black 5 board.txt"},
}

func runPerft(flags *cli.Flags) error {
	s, parseDepth := newSetup(flags), cli.Between(1, 20)
	s.turnFlag()
	depth := cli.Flag(flags, "depth", "6", "count up to `N` plies", parseDepth)
	operands := flags.Parse()
	if len(operands) > 0 {
		if _, err := strconv.Atoi(operands[0]); err == nil || len(operands) == 2 {
			if *depth, err = parseDepth(operands[0]); err != nil {
				return cli.BadInputf("the depth is %s: %v", operands[0], err)
			}
			operands = operands[1:]
		}
	}
	game, _, err := s.readGame(operands)
	if err != nil {
		return err
	}
	for plies := 1; plies <= *depth; plies++ {
		fmt.Printf("%d\t%d\n", plies, game.Position().Perft(plies))
	}
	return nil
}
