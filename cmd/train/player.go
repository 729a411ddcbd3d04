package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/hex/selfplay"

	"bitply/bench/arena"
	"bitply/hex/engine"
	"bitply/hex/htp"
	"bitply/hex/rules"
)

// newEngine returns one with one thread and no book.
func newEngine(options engine.Options) (*engine.Engine, error) {
	options.Search.Threads, options.NoBook = 1, true
	return engine.New(options)
}

// runPlayer is hex htp, except that it can change the search's parameters.
func runPlayer(flags *cli.Flags) (err error) {
	var server htp.Server
	var options engine.Options
	cli.Var(flags, &server.MoveTime, "time", "1s", "the `time` for each move", cli.PositiveDuration)
	cli.Var(flags, &server.Playouts, "playouts", "", "at most `N` for each move", cli.Between[uint64](0, math.MaxInt32))
	flags.Func("parameters", "the search's, as `JSON` such as {\"Exploration\": 1.2}", func(text string) error {
		decode := func(p *engine.Parameters) error {
			decoder := json.NewDecoder(strings.NewReader(text))
			decoder.DisallowUnknownFields()
			return decoder.Decode(p)
		}
		options.Adjust = func(p *engine.Parameters) { _ = decode(p) } // it has succeeded once
		return decode(new(engine.Parameters))
	})
	options.Network = operand(flags)
	if server.Engine, err = newEngine(options); err != nil {
		return err
	}
	server.Load = func(string) (string, error) { return "", errors.ErrUnsupported }
	server.Save = func(string, string) error { return errors.ErrUnsupported }
	return server.Serve(os.Stdin, os.Stdout)
}

func boardFlag(flags *cli.Flags) *rules.Size {
	return cli.Flag(flags, "board", "11", "the board's `size`, such as 13 or 9x7", rules.ParseSize)
}

// pairing is the settings of the games between two players of this program.
type pairing struct {
	size    *rules.Size
	threads int
	limit   time.Duration
	// playouts, if not 0, stands in place of the limit, so that a busy machine does not sway a game.
	playouts int
}

func declarePairing(flags *cli.Flags, limit string) *pairing {
	p := &pairing{size: boardFlag(flags)}
	flags.Threads(&p.threads, "`N` games at once")
	cli.Var(flags, &p.limit, "time", limit, "the `time` for each move", cli.PositiveDuration)
	cli.Var(flags, &p.playouts, "playouts", "", "`N` for each move, in place of -time", count)
	return p
}

// play has the arena play so many pairs of games, each from an even opening. A player is given
// as the arguments of the player command. After an error, it returns the games so far.
func (p pairing) play(ctx context.Context, players [2][]string, pairs int, seed uint64) ([]arena.Game, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if p.playouts > 0 {
		p.limit = time.Hour
	}
	var entrants [2]arena.Player
	for i, args := range players {
		words := []string{"proto=htp", "threads=1", "cmd=" + program, "arg=player", fmt.Sprint("arg=-time=", p.limit), fmt.Sprint("st=", p.limit),
			fmt.Sprint("arg=-playouts=", p.playouts)}
		for _, arg := range args {
			words = append(words, "arg="+arg)
		}
		if entrants[i], err = arena.ParsePlayer(words...); err != nil {
			return nil, err
		}
	}
	settings, err := arena.NewSettings("hex", p.size.String(), entrants[:]...)
	if err != nil {
		return nil, err
	}
	// If there are none, the arena's own serve.
	for _, opening := range selfplay.EvenOpenings(*p.size, pairs, rand.New(rand.NewPCG(seed, 0))) {
		var names []string
		for _, cell := range opening {
			names = append(names, p.size.Name(cell))
		}
		settings.Openings, settings.OpeningPlies = append(settings.Openings, names), 0
	}
	match, err := arena.NewMatch(settings)
	if err != nil {
		return nil, err
	}
	err = match.Run(ctx, arena.Plan{Rounds: pairs, Concurrency: min(p.threads, pairs), Finished: refuseFaults})
	return match.Games(), err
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
