package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"syscall"

	"bitply/cmd/internal/cli"
	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/dc3/gamelog"
	"bitply/dc3/tablebase"
	"bitply/search"
)

func boardFlag(flags *cli.Flags) *dc3.Board {
	board := new(dc3.Board)
	cli.Var(flags, board, "board", "5x4", "the board's `size`: 5x4 or 7x6", dc3.ParseBoard)
	return board
}

// tablebaseDir is the value of -tablebase-dir.
var tablebaseDir string

func tablebaseDirFlag(flags *cli.Flags) *string {
	flags.StringVar(&tablebaseDir, "tablebase-dir", "", "the `folder` of the 7x6 tablebase (default: bitply in the user's cache folder)")
	return &tablebaseDir
}

// tablebasePath returns the name of the 7x6 file, or "" if there is no folder for it.
func tablebasePath(flags *cli.Flags) string {
	dir := tablebaseDir
	if dir == "" {
		var err error
		if dir, err = tablebase.DefaultDir(); err != nil {
			return ""
		}
	}
	return tablebase.Path(dir, dc3.Large)
}

// gameFlags declares -board and -turn, and returns a reader of the FILE operand:
// a board, a game log, or nothing for the start position. The reader says if it was a board.
func gameFlags(flags *cli.Flags) func(operands []string) (game *dc3.Game, isBoard bool, err error) {
	board := boardFlag(flags)
	var turn dc3.Color
	cli.Var(flags, &turn, "turn", "white", "the `colour` to move: white or black", dc3.ParseColor)
	isBoard := false
	parse := func(text string) (*dc3.Game, error) {
		if isBoard = !gamelog.Is(text); isBoard {
			p, err := dc3.ParsePosition(text, turn)
			return dc3.NewGame(p), err
		}
		log, err := gamelog.Parse(text)
		if err != nil {
			return nil, err
		}
		return log.Game()
	}
	read := func(operands []string) (*dc3.Game, error) {
		if len(operands) == 0 {
			return parse(board.Start().String())
		}
		if len(operands) > 1 {
			return nil, cli.BadInputf("expected one file, but got %d: %q", len(operands), operands)
		}
		game, err := cli.ParseFile(operands[0], parse)
		switch {
		case err != nil:
			return nil, err
		case flags.IsSet("board") && game.Start().Board() != *board:
			return nil, cli.BadInputf("-board is %v, but %s holds a %v board", *board, operands[0], game.Start().Board())
		case flags.IsSet("turn") && game.Position().Turn() != turn:
			return nil, cli.BadInputf("-turn is %v, but in the log %s it is %v's turn", turn, operands[0], turn.Other())
		}
		return game, nil
	}
	return func(operands []string) (*dc3.Game, bool, error) {
		game, err := read(operands)
		return game, isBoard && len(operands) > 0, err
	}
}

// engineFlags declares the flags of every command in which an engine thinks, and
// returns their values once they are parsed.
func engineFlags(flags *cli.Flags, defaultTime, timeUsage string) func() (engine.Options, engine.Limits) {
	var options engine.Options
	var limits engine.Limits
	flags.Search(&options.Search)
	cli.Var(flags, &limits.Time, "time", defaultTime, timeUsage, cli.PositiveDuration)
	cli.Var(flags, &limits.Depth, "depth", "", "search `N` plies deep", cli.Between(1, search.MaxPly))
	cli.Var(flags, &options.Search.Algorithm, "algorithm", "full", "the search's `name`: full, alphabeta or minimax", engine.ParseAlgorithm)
	cli.Var(flags, &options.Heuristic, "heuristic", "improved", "the evaluation's `name`: improved or naive", engine.ParseHeuristic)
	dir := tablebaseDirFlag(flags)
	noTablebase := flags.Bool("no-tablebase", "search, even where there is a tablebase or a built-in draw")
	return func() (engine.Options, engine.Limits) {
		if limits.Depth > 0 && !flags.IsSet("time") {
			limits.Time = 0
		}
		if !*noTablebase {
			options.Tablebases = tablebase.NewLibrary(*dir, func(err error) { warnOfTablebase(err, *dir) })
		}
		return options, limits
	}
}

// playerFlags is engineFlags for the commands that play games.
func playerFlags(flags *cli.Flags, defaultTime, timeUsage string) func() (engine.Options, engine.Limits) {
	values := engineFlags(flags, defaultTime, timeUsage)
	var level engine.Level
	cli.Var(flags, &level, "level", "best", "the `strength`: beginner, easy, medium, hard, expert or best", engine.ParseLevel)
	seed := cli.Flag(flags, "seed", "", "the `number` that decides the engine's random choices (default: a new one)", cli.Seed)
	return func() (engine.Options, engine.Limits) {
		options, limits := values()
		if options.Level, options.Seed = level, *seed; !flags.IsSet("seed") {
			options.Seed = rand.Uint64()
		}
		return options, limits
	}
}

func warnOfTablebase(err error, dir string) {
	const instead = "using the built-in draws, and searching elsewhere"
	if errors.Is(err, syscall.ENOMEM) {
		fmt.Fprintf(os.Stderr, "dc3: %v; %s.\n", err, instead)
		return
	}
	command := "dc3 solve -board 7x6"
	if dir != "" {
		command += fmt.Sprintf(" -tablebase-dir %q", dir)
	}
	verb := "rebuild"
	if errors.Is(err, tablebase.ErrNotBuilt) {
		verb = "build"
	}
	fmt.Fprintf(os.Stderr, "dc3: %v; %s. To %s it, run: %s\n", err, instead, verb, command)
}
