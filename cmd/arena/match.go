package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitply/bench/arena"
	"bitply/bench/stats"
	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/progress"
)

var matchCommand = cli.Command{
	Summary: "Play a match or a round robin. Run it again with the same -out to resume.",
	Details: `
A player is -engine followed by key=value words; -each gives words to all of them.
  proto=     tournament, htp (Hex); server (Dynamic Connect-3); builtin, random (either)
  name=      the name in reports
  cmd=       the program and its arguments, split at spaces; no shell runs it
  arg=       one more argument, taken whole; dir= is the working folder
  init=      an HTP set-up command; repeat it for more
  st=        the time for a move (default 1s); timemargin= is a grace beyond it
  overrun=   what a late move costs: move, game or record
  hang=      the longest wait for any answer (default 10 times st, plus 10s)
  threads=   the cores that the player uses (default: 1 if built in, else all)
  option=    for builtin: a level; for dc3 also an algorithm, a heuristic or tablebase[=DIR]
  depth= nodes=   limits for builtin
In cmd, arg and init, {time} and {threads} are filled in; for proto=server also {host},
{port}, {game}, {color} and {board}.`,
	Examples: []string{
		"arena -game hex -board 7 -engine proto=tournament cmd=bin/hex st=3 -engine proto=random -rounds 2",
		"arena -game dc3 -engine proto=builtin option=naive -engine proto=builtin -each depth=4 -rounds 200",
		"arena -game hex -engine proto=htp cmd=mohex 'init=param_mohex max_time {time}' \\\n    -engine proto=builtin -each threads=1 -rounds 500 -sprt elo0=0 elo1=50 -out match.jsonl",
		"arena report -o match.html match.jsonl",
	},
	Setup: func(flags *flag.FlagSet) func([]string) error {
		var f matchFlags
		f.declare(flags)
		return func([]string) error {
			if flags.NFlag() == 0 {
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
			if fitting := settings.FittingGames(); f.plan.Concurrency > fitting && !f.force {
				return cli.BadInputf("-concurrency %d would share cores: %d fit. Give the players threads=, or use -force-concurrency", f.plan.Concurrency, fitting)
			}
			if err := checkOut(f.out, f.inputs); err != nil {
				return err
			}
			return play(settings, f.plan, f.out)
		}
	},
}

type matchFlags struct {
	game, board, out string
	engines          [][]string
	each, openings   []string
	inputs           []string // the files that the settings were read from
	sprt             *stats.SPRT
	seed             uint64
	force            bool
	plan             arena.Plan
}

func (f *matchFlags) declare(flags *flag.FlagSet) {
	group := func(name, usage string, keep func([]string)) {
		flags.Func(name, usage, func(value string) error { keep(words(value)); return nil })
	}
	flags.StringVar(&f.game, "game", "hex", "the game's `name`: hex or dc3")
	flags.StringVar(&f.board, "board", "", "the board's `size` (default 11 for hex, 5x4 for dc3)")
	group("engine", "a player, as `key=value...`", func(w []string) { f.engines = append(f.engines, w) })
	group("each", "`key=value...` for every player", func(w []string) { f.each = append(f.each, w...) })
	group("openings", "`plies=N` random moves (default 2 for hex, 24 for dc3), or file=PATH with one opening a line", func(w []string) { f.openings = w })
	cli.Parsed(flags, &f.sprt, "sprt", "", "stop at a verdict on the first player: `elo0=E elo1=E` [alpha=0.05 beta=0.05]", parseSPRT)
	cli.Parsed(flags, &f.plan.Rounds, "rounds", "10", "play `N` openings; every two players play each with both colours", cli.Between(1, 1_000_000))
	cli.Parsed(flags, &f.plan.Concurrency, "concurrency", "", "play `N` games at once (default: as many as fit the cores)", cli.Between(1, 1024))
	flags.BoolVar(&f.force, "force-concurrency", false, "allow more games at once than fit the cores")
	flags.Uint64Var(&f.seed, "srand", 1, "the `seed` of the openings and of the built-in players")
	flags.StringVar(&f.out, "out", "", "the match `file` to write or resume (default: a new one, named by the time)")
	flags.Func("shard", "play only part `K/N` of the match", func(value string) (err error) {
		part, parts, _ := strings.Cut(value, "/")
		if f.plan.Shards, err = cli.Between(1, 1_000_000)(parts); err == nil {
			f.plan.Shard, err = cli.Between(1, f.plan.Shards)(part)
		}
		if f.plan.Shard--; err != nil {
			return errors.New("it must be K/N, with K from 1 to N")
		}
		return nil
	})
}

func parseSPRT(group string) (*stats.SPRT, error) {
	test := &stats.SPRT{Alpha: 0.05, Beta: 0.05}
	fields := map[string]*float64{"elo0": &test.Elo0, "elo1": &test.Elo1, "alpha": &test.Alpha, "beta": &test.Beta}
	for _, word := range strings.Fields(strings.Join(words(group), " ")) {
		key, value, _ := strings.Cut(word, "=")
		number, err := strconv.ParseFloat(value, 64)
		if fields[key] == nil || err != nil {
			return nil, fmt.Errorf("%q is not elo0, elo1, alpha or beta with a number", word)
		}
		*fields[key] = number
	}
	return test, test.Check()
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
	s.Seed, s.SPRT = f.seed, f.sprt
	for _, word := range f.openings {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "plies":
			s.OpeningPlies, err = cli.Between(0, 100)(value)
		case "file":
			s.OpeningPlies, f.inputs = 0, append(f.inputs, value)
			s.Openings, err = cli.ParseFile(value, s.ParseOpenings)
		default:
			err = errors.New("the keys are plies and file")
		}
		if err != nil {
			return s, fmt.Errorf("-openings %s: %w", word, err)
		}
	}
	return s, nil
}

// checkOut refuses a match file that is something else too. Resume refuses any
// other file that holds no match.
func checkOut(path string, inputs []string) error {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, stored(path)) {
			return cli.BadInputf("will not write %s: the arena's own messages go there too, and would spoil the match", path)
		}
	}
	return cli.CheckOutput(path, inputs...)
}

func play(settings arena.Settings, plan arena.Plan, path string) error {
	if path == "" {
		path = fmt.Sprintf("match-%s-%d.jsonl", time.Now().Format("20060102-150405"), os.Getpid())
	}
	match, journal, err := arena.Resume(path, settings)
	if err != nil {
		return cli.BadInput(err)
	}
	defer journal.Close()
	fmt.Fprintf(os.Stderr, "Recording to %s, which has %d games.\n", path, len(match.Games))

	bar, done := progress.New("games", len(match.Pending(plan))), 0
	engines := settings.GameMemory() > 0
	plan.Finished = func(g arena.Game) error {
		if g.Fault != "" {
			fmt.Fprintf(os.Stderr, "\nGame %d, %s: %s\n", g.Index+1, g.Fault, arena.Printable(g.Reason))
		}
		if engines {
			runtime.GC() // or the next game's engines are made beside the last one's
		}
		done++
		bar.Set(done)
		return journal.Append(g)
	}
	err = match.Run(cli.Interruptible(), plan)
	bar.End()
	fmt.Print(match.Summary())
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if err != nil {
		return fmt.Errorf("%w; to resume, run it again with -out %s", err, path)
	}
	return nil
}
