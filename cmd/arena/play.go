package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"bitply/bench/arena"
	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
)

// playFlags are the flags that a match and a tournament share.
type playFlags struct {
	kind                   string // "match" or "tournament"
	game, board, out, swap string
	each, openings         []string
	inputs                 []string // the files that the settings were read from
	seed                   uint64
	force, allowCentre     bool
	plan                   arena.Plan
}

// declare leaves -board to the command. The rounds and plies are its defaults.
func (f *playFlags) declare(flags *cli.Flags, rounds, plies string) {
	flags.StringVar(&f.game, "game", "hex", "the `game`: hex or dc3")
	flags.Group("each", "give these `key=value...` words to every player", func(w []string) error { f.each = append(f.each, w...); return nil })
	flags.Group("openings", "`plies=N` random moves (default "+plies+"), or file=PATH with one opening a line", func(w []string) error { f.openings = w; return nil })
	flags.StringVar(&f.swap, "swap", "", "play Hex with the swap rule of this `kind`: pieces (the stone is mirrored) or sides (the players change colours)")
	flags.BoolVar(&f.allowCentre, "allow-centre", "let Hex's first stone take the centre, as -swap does too")
	cli.Var(flags, &f.plan.Rounds, "rounds", rounds, "play `N` openings; every two players play each with both colours", cli.Between(1, 1_000_000))
	cli.Var(flags, &f.plan.Concurrency, "concurrency", "", "play `N` games at once (default: as many as fit the cores)", cli.Between(1, 1024))
	flags.BoolVar(&f.force, "force-concurrency", "allow more games at once than fit the cores")
	cli.Var(flags, &f.seed, "srand", "1", "the `seed` of the openings and of the built-in players", cli.Seed)
	flags.StringVar(&f.out, "out", "", "the "+f.kind+"'s `file`, to write or resume (default: a new one, named by the time)")
	flags.Shard(&f.plan.Shard, &f.plan.Shards, "play only part `K/N` of the "+f.kind)
}

// settings returns those of one board.
func (f *playFlags) settings(board string, players ...arena.Player) (arena.Settings, error) {
	s, err := arena.NewSettings(f.game, board, players...)
	if err != nil {
		return s, err
	}
	s.Seed, s.Swap, s.AllowCentre = f.seed, f.swap, f.allowCentre
	if s.Swap != "" || f.kind == "tournament" { // an opening would leave no swap to make
		s.OpeningPlies = 0
	}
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

// prepare refuses an event that does not fit the memory or the cores, and an output
// that is something else too. Resuming refuses any other file that is not this event's.
func (f *playFlags) prepare(e *arena.Event) error {
	fitting := e.FittingGames()
	f.plan.Concurrency = cmp.Or(f.plan.Concurrency, fitting)
	games := min(f.plan.Concurrency, len(e.Pending(f.plan)))
	each := e.GameMemory() * 4 / 3 // the engines of past games leave holes in the heap
	if err := memory.Require(int64(games)*each + gamesMemory(f.out)); err != nil && games > 1 && each > 0 {
		return fmt.Errorf("%w; the built-in players take %d MB in each of %d games at once (-concurrency)", err, each>>20, games)
	} else if err != nil {
		return err
	}
	if err := e.Ready(); err != nil {
		return cli.BadInput(err)
	}
	if f.plan.Concurrency > fitting && !f.force {
		return cli.BadInputf("-concurrency %d would share cores: %d fit. Give the players threads=, or use -force-concurrency", f.plan.Concurrency, fitting)
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, stored(f.out)) {
			return cli.BadInputf("will not write %s: the arena's own messages go there too, and would spoil the match", f.out)
		}
	}
	return cli.CheckOutput(f.out, f.inputs...)
}

// play resumes an event and plays it. The check, if it is not nil, comes before the games.
func (f *playFlags) play(e *arena.Event, check func(context.Context) error) (err error) {
	path := cmp.Or(f.out, fmt.Sprintf("%s-%s-%d.jsonl", f.kind, time.Now().Format("20060102-150405"), os.Getpid()))
	if err := e.Resume(path, new(cli.Saver).Stream, say); err != nil {
		return cli.BadInput(err)
	}
	say(fmt.Sprintf("Recording to %s, which has %d games.", path, len(e.Games())))
	ctx := cli.Interruptible()
	if check != nil {
		err = check(ctx)
	}
	if err == nil {
		err = f.run(ctx, e)
		fmt.Print(e.Summary())
	}
	if err = cmp.Or(e.Close(), err); errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if err != nil {
		return fmt.Errorf("%w; to resume, run it again with -out %s", err, path)
	}
	return nil
}

// run shows the progress, and in a match each fault. In a tournament the check has told of those.
func (f *playFlags) run(ctx context.Context, e *arena.Event) error {
	bar, done, pending := cli.NewBar("games"), 0, len(e.Pending(f.plan))
	defer bar.End()
	f.plan.Finished = func(g arena.Game) error {
		if g.Fault != "" && f.kind == "match" {
			fmt.Fprintf(os.Stderr, "\nGame %d, %s: %s\n", g.Index+1, g.Fault, arena.Printable(strings.Join(strings.Fields(g.Reason), " ")))
		}
		if e.GameMemory() > 0 {
			runtime.GC() // or the next game's engines are made beside the last one's
		}
		done++
		bar.Set(done, pending)
		return nil
	}
	return e.Run(ctx, f.plan)
}
