package main

import (
	"fmt"
	"slices"
	"strings"

	"bitply/bench/arena"
	"bitply/bench/stats"
	"bitply/cmd/internal/cli"
)

var matchCommand = cli.Command{
	Name:    "arena",
	Summary: "Play a match or a round robin. A fault is a loss. Run it again with the same -out to resume.",
	Details: `
A player is -engine followed by key=value words; -each gives words to all of them.
  proto=     tournament, htp (Hex); server (Dynamic Connect-3); builtin, random (either)
  name=      the name in reports
  cmd=       the program and its arguments, split at spaces outside quotes; no shell runs it
  arg=       one more argument, taken whole; dir= is the folder of its files
  init=      an HTP set-up command; repeat it for more
  st=        the time for a move (default 1s, or none with depth= or nodes=);
             timemargin= is extra time before a move is late
  overrun=   what a late move costs: move, game or record
  hang=      the longest wait for any answer (default 10 times st, plus 10s)
  threads=   the cores that the player uses (default: 1 if built in, else all)
  option=    for builtin: a level; for dc3 also an algorithm, a heuristic or tablebase[=DIR]
  depth= nodes=   for builtin: how far it searches
In cmd, arg and init, {time} and {threads} are filled in; for proto=server also {host},
{port}, {game}, {color} and {board}. In each game a program runs in a fresh copy of its
folder, with a plain environment; start cmd with env NAME=VALUE to add to that.`,
	Examples: []string{
		"arena -game hex -board 7 -engine proto=tournament cmd=bin/hex st=3 -engine proto=random -rounds 2",
		"arena -game dc3 -engine proto=builtin option=naive -engine proto=builtin -each depth=4 -rounds 200",
		"arena -game hex -engine proto=htp cmd=mohex 'init=param_mohex max_time {time}' \\\n    -engine proto=builtin -each threads=1 -rounds 500 -sprt elo0=0 elo1=50 -out match.jsonl",
		"arena report -o match.html match.jsonl",
	},
	Run: runMatch,
}

func runMatch(flags *cli.Flags) error {
	f := playFlags{kind: "match"}
	var engines [][]string
	var sprt *stats.SPRT
	f.declare(flags, "10", "2 for hex, 0 with -swap, 24 for dc3")
	flags.StringVar(&f.board, "board", "", "the board's `size`, up to 19x19 for hex (default 11 for hex, 5x4 for dc3)")
	flags.Group("engine", "a player, as `key=value...`", func(words []string) error { engines = append(engines, words); return nil })
	flags.Group("sprt", "stop at a verdict on the first player: `elo0=E elo1=E` [alpha=0.05 beta=0.05]", func(words []string) (err error) {
		sprt, err = stats.ParseSPRT(strings.Join(words, " "))
		return err
	})
	if flags.Parse(); flags.Count() == 0 {
		return cli.ErrShowHelp
	}
	match, err := f.match(engines, sprt)
	if err != nil {
		return cli.BadInput(err)
	}
	if err := f.prepare(match); err != nil {
		return err
	}
	return f.play(match, nil)
}

func (f *playFlags) match(engines [][]string, sprt *stats.SPRT) (_ *arena.Event, err error) {
	players := make([]arena.Player, len(engines))
	for i, own := range engines {
		if players[i], err = arena.ParsePlayer(slices.Concat(f.each, own)...); err != nil {
			return nil, fmt.Errorf("engine %d: %w", i+1, err)
		}
	}
	settings, err := f.settings(f.board, players...)
	if err != nil {
		return nil, err
	}
	settings.SPRT = sprt
	return arena.NewMatch(settings)
}
