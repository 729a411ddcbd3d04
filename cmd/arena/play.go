package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"bitply/bench/arena"
	"bitply/cmd/internal/cli"
)

// playFlags are the flags that a match and a tournament share.
type playFlags struct {
	game, board, out, swap string
	each, openings         []string
	inputs                 []string // the files that the settings were read from
	seed                   uint64
	force, allowCentre     bool
	plan                   arena.Plan
}

// declare leaves -board to the command. The rounds and plies are its defaults.
func (f *playFlags) declare(flags *cli.Flags, event, rounds, plies string) {
	flags.StringVar(&f.game, "game", "hex", "the game's `name`: hex or dc3")
	flags.Group("each", "`key=value...` for every player", func(w []string) error { f.each = append(f.each, w...); return nil })
	flags.Group("openings", "`plies=N` random moves (default "+plies+"), or file=PATH with one opening a line", func(w []string) error { f.openings = w; return nil })
	flags.StringVar(&f.swap, "swap", "", "play Hex with the swap rule of this `kind`: pieces (the stone is mirrored) or sides (the players change colours)")
	flags.BoolVar(&f.allowCentre, "allow-centre", "let Hex's first stone take the centre, as -swap does too")
	cli.Var(flags, &f.plan.Rounds, "rounds", rounds, "play `N` openings; every two players play each with both colours", cli.Between(1, 1_000_000))
	cli.Var(flags, &f.plan.Concurrency, "concurrency", "", "play `N` games at once (default: as many as fit the cores)", cli.Between(1, 1024))
	flags.BoolVar(&f.force, "force-concurrency", "allow more games at once than fit the cores")
	cli.Var(flags, &f.seed, "srand", "1", "the `seed` of the openings and of the built-in players", cli.Seed)
	flags.StringVar(&f.out, "out", "", "the "+event+"'s `file`, to write or resume (default: a new one, named by the time)")
	flags.Shard(&f.plan.Shard, &f.plan.Shards, "play only part `K/N` of the "+event)
}

// apply sets the seed, the rules and the openings.
func (f *playFlags) apply(s *arena.Settings) (err error) {
	s.Seed, s.Swap, s.AllowCentre = f.seed, f.swap, f.allowCentre
	if s.Swap != "" {
		s.OpeningPlies = 0 // a longer opening would leave no swap to make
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
			return fmt.Errorf("-openings %s: %w", word, err)
		}
	}
	return nil
}

// checkRoom refuses more games than fit the cores, and an output that is something else
// too. Resuming refuses any other file that is not this event's.
func (f *playFlags) checkRoom(s arena.Settings) error {
	if fitting := s.FittingGames(); f.plan.Concurrency > fitting && !f.force {
		return cli.BadInputf("-concurrency %d would share cores: %d fit. Give the players threads=, or use -force-concurrency", f.plan.Concurrency, fitting)
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, stored(f.out)) {
			return cli.BadInputf("will not write %s: the arena's own messages go there too, and would spoil the match", f.out)
		}
	}
	return cli.CheckOutput(f.out, f.inputs...)
}

// restore writes back a file that was damaged while its games were played.
func restore(path string, foreign bool, write func(io.Writer) error) error {
	fmt.Fprintf(os.Stderr, "\nAnother program changed or removed %s, so it is written back.\n", path)
	return new(cli.Saver).Stream(path, func(io.Reader) bool { return !foreign }, write)
}

func timedName(event string) string {
	return fmt.Sprintf("%s-%s-%d.jsonl", event, time.Now().Format("20060102-150405"), os.Getpid())
}

// gameBar counts the games as they finish.
type gameBar struct {
	*cli.Bar
	done, games int
	engines     bool
}

func newGameBar(games int, s arena.Settings) *gameBar {
	return &gameBar{Bar: cli.NewBar("games"), games: games, engines: s.GameMemory() > 0}
}

func (b *gameBar) step() {
	if b.engines {
		runtime.GC() // or the next game's engines are made beside the last one's
	}
	b.done++
	b.Set(b.done, b.games)
}

// resumable adds to an error how to go on.
func resumable(err error, path string) error {
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if err != nil {
		return fmt.Errorf("%w; to resume, run it again with -out %s", err, path)
	}
	return nil
}
