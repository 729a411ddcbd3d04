package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/dc3/engine"
	"bitply/dc3/gamelog"
	"bitply/dc3/terminal"
)

var playCommand = cli.Command{
	Name: "play", Operands: "[FILE]",
	Summary: "Play a game in the terminal.",
	Details: `FILE holds a board to start from, or a game log to go on with. A player is "human",
"engine", or that engine's own level, algorithm and heuristic, separated by commas.`,
	Examples: []string{
		"dc3 play -level easy",
		"dc3 play -board 7x6 -white engine -black human -log game.log",
		"dc3 play -white human -black human",
		"dc3 play -white alphabeta,naive -black alphabeta,improved -depth 6",
	},
	Setup: func(flags *flag.FlagSet) func([]string) error {
		readGame := gameFlags(flags)
		settings := playerFlags(flags, "2s", "the `time` for each move of an engine")
		s := terminal.Session{Save: cli.WriteText, In: cli.Decoded(os.Stdin), Out: os.Stdout}
		flags.StringVar(&s.Names[0], "white", "human", "the white `player`")
		flags.StringVar(&s.Names[1], "black", "engine", "the black `player`")
		flags.StringVar(&s.LogPath, "log", "", "save the game to this `file` after every move")
		return func(operands []string) (err error) {
			if s.Game, err = readGame(operands); err != nil {
				return err
			}
			var options engine.Options
			options, s.Limits = settings()
			for color, name := range s.Names {
				if strings.EqualFold(name, "human") {
					continue
				}
				own, err := options.With(strings.Split(name, ",")...)
				if err != nil {
					return cli.BadInputf("a player must be human, engine or its settings: %v", err)
				}
				own.Seed += uint64(color)
				if s.Engines[color], err = engine.New(own); err != nil {
					return err
				}
			}
			options.Level = engine.Best
			if s.Adviser, err = engine.New(options); err != nil {
				return err
			}
			return s.Run(context.Background())
		}
	},
}

var replayCommand = cli.Command{
	Name: "replay", Operands: "FILE",
	Summary:  "Show every position of a saved game.",
	Examples: []string{"dc3 replay game.log", "dc3 replay -delay 1s game.log"},
	Setup: func(flags *flag.FlagSet) func([]string) error {
		var delay time.Duration
		cli.Parsed(flags, &delay, "delay", "0s", "the `time` to wait before each move", cli.Duration)
		return func(operands []string) error {
			if len(operands) != 1 {
				return cli.BadInputf("expected one game log, but got %d", len(operands))
			}
			log, err := cli.ParseFile(operands[0], gamelog.Parse)
			if err != nil {
				return err
			}
			if err := terminal.Replay(os.Stdout, log, func() { time.Sleep(delay) }); err != nil {
				return cli.BadInput(fmt.Errorf("%s: %w", operands[0], err))
			}
			return nil
		}
	},
}
