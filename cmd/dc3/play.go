package main

import (
	"context"
	"fmt"
	"os"
	"slices"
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
	Run: runPlay,
}

func runPlay(flags *cli.Flags) error {
	readGame := gameFlags(flags)
	settings := playerFlags(flags, "2s", "the `time` for each move of an engine; with -depth, the default is no limit")
	s := terminal.Session{In: cli.Decoded(os.Stdin), Out: os.Stdout}
	flags.StringVar(&s.Names[0], "white", "human", "the white `player`")
	flags.StringVar(&s.Names[1], "black", "engine", "the black `player`")
	flags.StringVar(&s.LogPath, "log", "", "save the game to this `file` after every move")
	operands := flags.Parse()
	game, isBoard, err := readGame(operands)
	if err != nil {
		return err
	}
	saver := cli.Saver{Inputs: []string{tablebasePath(flags)}, Continues: continues, Live: s.LogPath}
	if isBoard {
		saver.Inputs = append(saver.Inputs, operands[0])
	}
	if !slices.Contains(operands, "-") {
		saver.Inputs = append(saver.Inputs, "-") // the typed moves
	}
	if err := cli.CheckOutput(s.LogPath, saver.Inputs...); err != nil {
		return err
	}
	s.Game, s.Save = game, saver.Save
	var options engine.Options
	options, s.Limits = settings()
	adviser := options
	adviser.Level = engine.Best
	all, seats := []engine.Options{adviser}, []**engine.Engine{&s.Adviser}
	for color, name := range s.Names {
		if strings.EqualFold(name, "human") {
			continue
		}
		own, err := options.With(strings.Split(name, ",")...)
		if err != nil {
			return cli.BadInputf("a player must be human, engine or its settings: %v", err)
		}
		own.Seed += uint64(color)
		all, seats = append(all, own), append(seats, &s.Engines[color])
	}
	if err := demand(flags, game.Start().Board(), all...).Require(options.Search); err != nil {
		return err
	}
	for i, seat := range seats {
		if *seat, err = engine.New(all[i]); err != nil {
			return err
		}
	}
	return s.Run(context.Background())
}

var replayCommand = cli.Command{
	Name: "replay", Operands: "FILE",
	Summary:  "Show every position of a saved game.",
	Examples: []string{"dc3 replay game.log", "dc3 replay -delay 1s game.log"},
	Run:      runReplay,
}

func runReplay(flags *cli.Flags) error {
	var delay time.Duration
	cli.Var(flags, &delay, "delay", "0s", "the `time` to wait before each move", cli.Duration)
	operands := flags.Parse()
	log, err := cli.ParseFile(operands[0], gamelog.Parse)
	if err != nil {
		return err
	}
	if err := terminal.Replay(os.Stdout, log, func() { time.Sleep(delay) }); err != nil {
		return cli.BadInput(fmt.Errorf("%s: %w", operands[0], err))
	}
	return nil
}
