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

var htpCommand = cli.Command{
	Name: "htp", Run: runHTP,
	Summary:  "Speak HTP, for HexGui and other controllers.",
	Examples: []string{"hex htp -time 5s", "hex htp -swap -level medium", `printf 'boardsize 7\ngenmove black\n' | hex htp`},
}

func runHTP(flags *cli.Flags) (err error) {
	s := searchFlags(flags, "3s", "the most `time` for one move or analysis").withAlgorithm().withLevel()
	server := &htp.Server{Version: cli.Version, Load: readRecord, Log: os.Stderr}
	flags.BoolVar(&server.AllowSwap, "swap", "play with the swap rule")
	flags.BoolVar(&server.Ponder, "ponder", "think on the opponent's time")
	cli.Var(flags, &server.Spelling, "cells", "auto", "the `notation` for cells in kata-analyze and lz-analyze: auto, htp or hexata", htp.ParseSpelling)
	flags.Parse()
	if server.Engine, err = newEngine(s.options); err != nil {
		return err
	}
	saver := cli.Saver{Inputs: []string{s.options.Network, "-"}, Continues: htp.Continues}
	server.MoveTime, server.Playouts, server.Save = s.time, s.playouts, saver.Save
	return server.Serve(cli.Decoded(os.Stdin), os.Stdout)
}

var playCommand = cli.Command{
	Name: "play", Operands: "[FILE | LINK]", Run: runPlay,
	Summary:  "Play a game in the terminal.",
	Details:  `A player is "human", "engine" or a level. FILE or LINK is a game to go on with.`,
	Examples: []string{"hex play -board 7 -level easy", "hex play -board 13 -swap", "hex play -black engine -white human -save game.sgf", "hex play -black beginner -white best"},
}

func runPlay(flags *cli.Flags) (err error) {
	s := searchFlags(flags, "2s", "the `time` for each move of an engine").withAlgorithm().withLevel()
	session := terminal.Session{In: cli.Decoded(os.Stdin), Out: os.Stdout}
	players := [2]*string{flags.String("black", "human", "the first `player`"), flags.String("white", "engine", "the second `player`")}
	flags.BoolVar(&session.Swap, "swap", "play with the swap rule")
	flags.StringVar(&session.SavePath, "save", "", "save the game to this SGF `file` after every move")
	size, read := boardFlag(flags), positionFlags(flags)
	operands := flags.Parse()
	saver := cli.Saver{Inputs: []string{s.options.Network, "-"}, Continues: terminal.Continues, Live: session.SavePath}
	source := record.Source{Game: record.NewGame(rules.NewPosition(*size))}
	for _, operand := range operands {
		if source, err = read(operand); err != nil {
			return err
		} else if source.Request {
			saver.Inputs = append(saver.Inputs, operand)
		} else if operand == "-" {
			saver.Inputs = []string{s.options.Network} // standard input is a game too
		}
	}
	if err := cli.CheckOutput(session.SavePath, saver.Inputs...); err != nil {
		return err
	}
	engines := 1 // the adviser
	for _, name := range players {
		if !strings.EqualFold(*name, "human") {
			engines++
		}
	}
	if err := demand(engines).Require(s.options.Search); err != nil {
		return err
	}
	for colour, name := range players {
		if session.Engines[colour], err = newPlayer(*name, s.options); err != nil {
			return err
		}
		source.Players[colour] = cmp.Or(source.Players[colour], *name)
	}
	if session.Adviser, err = newPlayer("best", s.options); err != nil {
		return err
	}
	session.MoveTime, session.Playouts, session.Save = s.time, s.playouts, saver.Save
	return session.Play(context.Background(), source.Game)
}

// newPlayer returns nil for a person.
func newPlayer(name string, options engine.Options) (e *engine.Engine, err error) {
	if strings.EqualFold(name, "human") {
		return nil, nil
	} else if !strings.EqualFold(name, "engine") {
		if options.Level, err = engine.ParseLevel(name); err != nil {
			return nil, cli.BadInputf("a player must be human, engine or a level: %v", err)
		}
	}
	options.Seed = rand.Uint64()
	return engine.New(options)
}
