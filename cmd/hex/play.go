package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"os"
	"strings"

	"bitply/cmd/internal/cli"
	"bitply/hex/engine"
	"bitply/hex/htp"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/hex/terminal"
)

func levelFlag(flags *cli.Flags, options *engine.Options) {
	cli.Var(flags, &options.Level, "level", "best", "the `strength`: 1 to 10, or beginner, easy, medium, hard or best", engine.ParseLevel)
	options.Seed = rand.Uint64()
}

var htpCommand = cli.Command{
	Name:     "htp",
	Summary:  "Speak HTP, for HexGui and other controllers.",
	Examples: []string{"hex htp -time 5s", "hex htp -swap -level medium", `printf 'boardsize 7\ngenmove black\n' | hex htp`},
	Run:      runHtp,
}

func runHtp(flags *cli.Flags) (err error) {
	var options engine.Options
	server := &htp.Server{Version: cli.Version, Load: readRecord, Log: os.Stderr}
	engineFlags(flags, &options, &server.Playouts)
	levelFlag(flags, &options)
	cli.Var(flags, &server.MoveTime, "time", "3s", "the most `time` for one move or analysis", cli.PositiveDuration)
	flags.BoolVar(&server.AllowSwap, "swap", "play with the swap rule")
	flags.BoolVar(&server.Ponder, "ponder", "think on the opponent's time")
	cli.Var(flags, &server.Spelling, "cells", "auto", "the `spelling` of cells in kata-analyze and lz-analyze: auto, htp or hexata", htp.ParseSpelling)
	flags.Parse()
	if server.Engine, err = newEngine(options); err != nil {
		return err
	}
	server.Save = (&cli.Saver{Inputs: []string{options.Network, "-"}, Continues: continuesInHTP}).Save
	return server.Serve(cli.Decoded(os.Stdin), os.Stdout)
}

var playCommand = cli.Command{
	Name: "play", Operands: "[FILE | LINK]",
	Summary:  "Play a game in the terminal.",
	Details:  `A player is "human", "engine" or a level. FILE or LINK is a game to go on with.`,
	Examples: []string{"hex play -board 7 -level easy", "hex play -board 13 -swap", "hex play -black engine -white human -save game.sgf", "hex play -black beginner -white best"},
	Run:      runPlay,
}

func runPlay(flags *cli.Flags) (err error) {
	var options engine.Options
	var size rules.Size
	s := terminal.Session{In: cli.Decoded(os.Stdin), Out: os.Stdout}
	engineFlags(flags, &options, &s.Playouts)
	levelFlag(flags, &options)
	cli.Var(flags, &size, "board", "11", "the board's `size`, such as 7 or 9x7", rules.ParseSize)
	cli.Var(flags, &s.MoveTime, "time", "2s", "the `time` for each move of an engine", cli.PositiveDuration)
	players := [2]*string{flags.String("black", "human", "the first `player`"), flags.String("white", "engine", "the second `player`")}
	flags.BoolVar(&s.Swap, "swap", "play with the swap rule")
	flags.StringVar(&s.SavePath, "save", "", "save the game to this SGF `file` after every move")
	read := documentFlags(flags)
	operands := flags.Parse()
	saver := cli.Saver{Inputs: []string{options.Network, "-"}, Continues: continuesInPlay, Live: s.SavePath}
	game := record.NewGame(rules.NewPosition(size))
	if len(operands) > 0 {
		document, err := read(operands)
		if err != nil {
			return err
		}
		if game = document.Game; document.Request {
			saver.Inputs = append(saver.Inputs, operands[0])
		} else if operands[0] == "-" {
			saver.Inputs = []string{options.Network} // standard input is a game too
		}
	}
	if err := cli.CheckOutput(s.SavePath, saver.Inputs...); err != nil {
		return err
	}
	s.Save = saver.Save
	engines := 1 // the adviser
	for _, name := range players {
		if !strings.EqualFold(*name, "human") {
			engines++
		}
	}
	if err := demand(engines).Require(options.Search); err != nil {
		return err
	}
	for color, name := range players {
		if s.Engines[color], err = newPlayer(*name, options); err != nil {
			return err
		}
		game.Players[color] = cmp.Or(game.Players[color], *name)
	}
	options.Level = engine.Best
	if s.Adviser, err = engine.New(options); err != nil {
		return err
	}
	return s.Play(context.Background(), game)
}

// newPlayer returns nil for a person.
func newPlayer(name string, options engine.Options) (e *engine.Engine, err error) {
	if strings.EqualFold(name, "human") {
		return nil, nil
	}
	if !strings.EqualFold(name, "engine") {
		if options.Level, err = engine.ParseLevel(name); err != nil {
			return nil, cli.BadInputf("a player must be human, engine or a level: %v", err)
		}
	}
	options.Seed = rand.Uint64()
	return engine.New(options)
}
