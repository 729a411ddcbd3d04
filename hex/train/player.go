package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"time"

	"bitply/bench/arena"
	"bitply/hex/engine"
	"bitply/hex/htp"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/selfplay"
	"bitply/hex/internal/tuning"
	"bitply/hex/rules"
	"bitply/search"
)

// setupPlayer serves the engine with one thread and no book. Unlike hex htp, it can
// change the search's parameters.
func setupPlayer(flags *flag.FlagSet) func(context.Context, string) error {
	var server htp.Server
	flags.DurationVar(&server.MoveTime, "time", time.Second, "for each move")
	flags.Uint64Var(&server.Playouts, "playouts", 0, "if not 0, the most for each move")
	flags.Func("parameters", "the search's, as `JSON` such as {\"Exploration\": 1.2}", decodeInto(&tuning.Engine))
	return func(_ context.Context, network string) (err error) {
		if server.Engine, err = engine.New(engine.Options{Search: search.Options{Threads: 1}, NoBook: true, Network: network}); err != nil {
			return err
		}
		server.Load = func(string) (string, error) { return "", errors.ErrUnsupported }
		server.Save = func(string, string) error { return errors.ErrUnsupported }
		return server.Serve(os.Stdin, os.Stdout)
	}
}

func boardFlag(flags *flag.FlagSet) *rules.Size {
	size := rules.Square(11)
	flags.Func("board", "the board's `size`, such as 13 or 9x7 (default 11)", func(text string) (err error) {
		size, err = rules.ParseSize(text)
		return err
	})
	return &size
}

// pairing is the settings of the games between two players of this program.
type pairing struct {
	size    *rules.Size
	threads int
	limit   time.Duration
}

func (p *pairing) declare(flags *flag.FlagSet, limit time.Duration) {
	p.size = boardFlag(flags)
	flags.IntVar(&p.threads, "threads", runtime.GOMAXPROCS(0), "games played at once")
	flags.DurationVar(&p.limit, "time", limit, "for each move")
}

// match returns the arena's match between two players, each given as the arguments of
// the player command. It has an even opening for each of so many pairs.
func (p *pairing) match(players [2][]string, pairs int, random *rand.Rand) (*arena.Match, error) {
	if pairs < 1 || p.threads < 1 || p.limit <= 0 {
		return nil, errors.New("-pairs, -threads and -time must be positive")
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var entrants [2]arena.Player
	for i, args := range players {
		words := []string{"proto=htp", "threads=1", "cmd=" + program, "arg=player", fmt.Sprint("arg=-time=", p.limit), fmt.Sprint("st=", p.limit)}
		for _, arg := range args {
			words = append(words, "arg="+arg)
		}
		if entrants[i], err = arena.ParsePlayer(words...); err != nil {
			return nil, err
		}
	}
	settings, err := arena.NewSettings("hex", p.size.String(), entrants[:]...)
	if settings.Openings = evenOpenings(*p.size, pairs, random); len(settings.Openings) > 0 {
		settings.OpeningPlies = 0
	}
	return &arena.Match{Settings: settings}, err
}

// hasty gives varied positions at almost no cost.
var hasty = selfplay.Effort{Visits: 2}

func evenOpenings(size rules.Size, count int, random *rand.Rand) (openings [][]string) {
	opener := selfplay.NewPlayer(size, neural.NewEvaluator(neural.Small()), random, hasty)
	// On the smallest boards fill-in decides every opening; the arena's own then serve.
	for tries := 0; len(openings) < count && tries < 100*count; tries++ {
		// The arena bans the centre as a first move, which the players do not know.
		if moves := opener.Opening(); len(moves) > 0 && moves[0] != size.Centre() {
			var names []string
			for _, cell := range moves {
				names = append(names, size.Name(cell))
			}
			openings = append(openings, names)
		}
	}
	return openings
}

// firstWins returns 1 if the match's first player won the game, and otherwise 0.
func firstWins(g arena.Game) int {
	if g.Winner == g.Index%2 {
		return 1
	}
	return 0
}

// refuseFaults stops a match at a crash, which says nothing of strength.
func refuseFaults(g arena.Game) error {
	if g.Fault != "" {
		return fmt.Errorf("a player failed: %s", arena.Printable(g.Reason))
	}
	return nil
}
