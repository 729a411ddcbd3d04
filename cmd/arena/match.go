package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"bitply/bench/arena"
	"bitply/bench/stats"
	"bitply/cmd/internal/cli"
)

var matchCommand = cli.Command{
	Summary: "Play a match or a round robin. A fault is a loss. Run it again with the same -out to resume.",
	Details: `
A player is -engine followed by key=value words; -each gives words to all of them.
  proto=     tournament, htp (Hex); server (Dynamic Connect-3); builtin, random (either)
  name=      the name in reports
  cmd=       the program and its arguments, split at spaces; no shell runs it
  arg=       one more argument, taken whole; dir= is the folder of its files
  init=      an HTP set-up command; repeat it for more
  st=        the time for a move (default 1s, or none with depth= or nodes=);
             timemargin= is a grace beyond it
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
	var f matchFlags
	f.declare(flags)
	flags.Parse()
	if flags.Count() == 0 {
		return cli.ErrShowHelp
	}
	settings, err := f.settings()
	if err != nil {
		return cli.BadInput(err)
	}
	if err := requireForMatch(settings, f.plan, f.out); err != nil {
		return err
	}
	if err := settings.Check(); err != nil {
		return cli.BadInput(err)
	}
	if err := f.checkRoom(settings); err != nil {
		return err
	}
	return play(settings, f.plan, cmp.Or(f.out, timedName("match")))
}

type matchFlags struct {
	playFlags
	engines [][]string
	sprt    *stats.SPRT
}

func (f *matchFlags) declare(flags *cli.Flags) {
	f.playFlags.declare(flags, "match", "10", "2 for hex, 0 with -swap, 24 for dc3")
	flags.StringVar(&f.board, "board", "", "the board's `size`, up to 19x19 for hex (default 11 for hex, 5x4 for dc3)")
	flags.Group("engine", "a player, as `key=value...`", func(w []string) error { f.engines = append(f.engines, w); return nil })
	flags.Group("sprt", "stop at a verdict on the first player: `elo0=E elo1=E` [alpha=0.05 beta=0.05]", f.setSPRT)
}

func (f *matchFlags) setSPRT(words []string) error {
	test := &stats.SPRT{Alpha: 0.05, Beta: 0.05}
	fields := map[string]*float64{"elo0": &test.Elo0, "elo1": &test.Elo1, "alpha": &test.Alpha, "beta": &test.Beta}
	for _, word := range strings.Fields(strings.Join(words, " ")) {
		key, value, _ := strings.Cut(word, "=")
		number, err := strconv.ParseFloat(value, 64)
		if fields[key] == nil || err != nil {
			return fmt.Errorf("%q is not elo0, elo1, alpha or beta with a number", word)
		}
		*fields[key] = number
	}
	f.sprt = test
	return test.Check()
}

func (f *matchFlags) settings() (s arena.Settings, err error) {
	players := make([]arena.Player, len(f.engines))
	for i, own := range f.engines {
		if players[i], err = arena.ParsePlayer(slices.Concat(f.each, own)...); err != nil {
			return s, fmt.Errorf("engine %d: %w", i+1, err)
		}
	}
	if s, err = arena.NewSettings(f.game, f.board, players...); err != nil {
		return s, err
	}
	s.SPRT = f.sprt
	err = f.apply(&s)
	return s, err
}

func play(settings arena.Settings, plan arena.Plan, path string) error {
	match, journal, err := arena.Resume(path, settings, restore)
	if err != nil {
		return cli.BadInput(err)
	}
	fmt.Fprintf(os.Stderr, "Recording to %s, which has %d games.\n", path, len(match.Games))

	bar := newGameBar(len(match.Pending(plan)), settings)
	plan.Finished = func(g arena.Game) error {
		if g.Fault != "" {
			fmt.Fprintf(os.Stderr, "\nGame %d, %s: %s\n", g.Index+1, g.Fault, arena.Printable(strings.Join(strings.Fields(g.Reason), " ")))
		}
		bar.step()
		return journal.Append(g)
	}
	err = match.Run(cli.Interruptible(), plan)
	bar.End()
	fmt.Print(match.Summary())
	return resumable(cmp.Or(journal.Close(), err), path)
}
