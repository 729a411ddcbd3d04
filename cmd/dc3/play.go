package main

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/dc3/terminal"
)

var playCommand = cli.Command{
	Name: "play", Operands: "[FILE]", Run: runPlay,
	Summary: "Play a game in the terminal.",
	Details: `FILE holds a board to start from, or a game log to go on with. A player is "human",
"engine", or that engine's own level, algorithm and heuristic, separated by commas.`,
	Examples: []string{
		"dc3 play -level easy",
		"dc3 play -board 7x6 -white engine -black human -log game.log",
		"dc3 play -white human -black human",
		"dc3 play -white alphabeta,naive -black alphabeta,improved -depth 6",
	},
}

func runPlay(flags *cli.Flags) error {
	s, session := newSetup(flags), terminal.Session{In: cli.Decoded(os.Stdin), Out: os.Stdout}
	s.turnFlag()
	s.playerFlags("2s", "the `time` for each move of an engine; with -depth, the default is no limit")
	flags.StringVar(&session.Names[dc3.White], "white", "human", "the white `player`")
	flags.StringVar(&session.Names[dc3.Black], "black", "engine", "the black `player`")
	flags.StringVar(&session.LogPath, "log", "", "save the game to this `file` after every move")
	operands := s.Parse()
	game, isBoard, err := s.readGame(operands)
	if err != nil {
		return err
	}
	saver := cli.Saver{Inputs: []string{s.tablebasePath()}, Continues: continues, Live: session.LogPath}
	if isBoard {
		saver.Inputs = append(saver.Inputs, operands[0])
	}
	if !slices.Contains(operands, "-") {
		saver.Inputs = append(saver.Inputs, "-") // the typed moves
	}
	if err := cli.CheckOutput(session.LogPath, saver.Inputs...); err != nil {
		return err
	}
	session.Game, session.Limits, session.Save = game, s.limits, saver.Save
	all, seats := []engine.Options{s.options}, []**engine.Engine{&session.Adviser}
	all[0].Level = engine.Best
	for color, name := range session.Names {
		if strings.EqualFold(name, "human") {
			continue
		}
		own, err := s.options.With(strings.Split(name, ",")...)
		if err != nil {
			return cli.BadInputf("a player must be human, engine or its settings: %v", err)
		}
		own.Seed += uint64(color)
		all, seats = append(all, own), append(seats, &session.Engines[color])
	}
	if err := s.demand(all...).Require(s.options.Search); err != nil {
		return err
	}
	for i, seat := range seats {
		if *seat, err = engine.New(all[i]); err != nil {
			return err
		}
	}
	return session.Run(context.Background())
}

// continues reports whether the log text may replace old. A command has one game,
// so it may replace its own log whatever was undone. Any other must be the same
// game with fewer moves, and have no comment, name or result that would be lost.
func continues(old, text string, own bool) bool {
	if own {
		return true
	}
	before, errBefore := dc3.ParseLog(old)
	after, errAfter := dc3.ParseLog(text)
	if errBefore != nil || errAfter != nil || len(after.Moves) < len(before.Moves) {
		return false
	}
	after.Moves, after.Result = after.Moves[:len(before.Moves)], ""
	return after.String() == old
}

var replayCommand = cli.Command{
	Name: "replay", Operands: "FILE", Run: runReplay,
	Summary:  "Show every position of a saved game.",
	Examples: []string{"dc3 replay game.log", "dc3 replay -delay 1s game.log"},
}

func runReplay(flags *cli.Flags) error {
	delay := cli.Flag(flags, "delay", "0s", "the `time` to wait before each move", cli.Duration)
	path := flags.Parse()[0]
	log, err := cli.ParseFile(path, dc3.ParseLog)
	if err != nil {
		return err
	}
	return cli.InFile(path, terminal.Replay(os.Stdout, log, func() { time.Sleep(*delay) }))
}
