package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"bitply/bench/arena"
	"bitply/cmd/arena/internal/roster"
	"bitply/cmd/internal/cli"
)

const unsandboxed = "Each program has folders of its own, but is not sandboxed: it runs as you."

var tournamentCommand = cli.Command{
	Name:    "tournament",
	Summary: "Play a class's tournament on several boards. A fault is a loss.",
	Details: `
The roster is a CSV file with the columns name and cmd, and any other key of a player
(see arena -h). Its paths start from its own folder. The defaults are the courses':
  hex   proto=tournament st=3 overrun=move, on 7, 9 and 11, the centre banned at first
  dc3   proto=server st=10 overrun=game, on 5x4 and 7x6
Run it again to resume. After a change to a row or to an entrant's files, only that
entrant's games are played again.

` + unsandboxed,
	Examples: []string{
		"arena tournament -roster class.csv -board 7,9,11 -rounds 1 -out class.jsonl",
		"arena tournament -roster class.csv -check",
		"arena tournament -roster class.csv -gauntlet alice -out alice.jsonl",
		"arena report -o scores.csv class.jsonl",
	},
	Run: runTournament,
}

func runTournament(flags *cli.Flags) error {
	f := playFlags{kind: "tournament"}
	f.declare(flags, "1", "0")
	flags.StringVar(&f.board, "board", "", "the boards' `sizes`, separated by commas (default 7,9,11 for hex, 5x4,7x6 for dc3)")
	path := flags.String("roster", "", "the CSV `file` of entrants")
	gauntlet := flags.String("gauntlet", "", "play only the games of the entrant with this `name`")
	checkOnly := flags.Bool("check", "only check the entrants, and write no file; the status is 1 if any is broken")
	if flags.Parse(); *path == "" {
		return cli.BadInputf("name the entrants with -roster; see arena tournament -h")
	}
	t, err := f.tournament(*path, roster.Name(*gauntlet))
	if err != nil {
		return cli.BadInput(err)
	}
	if err := f.prepare(t); err != nil {
		return err
	}
	say(unsandboxed + " Checking the entrants.")
	if !*checkOnly {
		return f.play(t, func(ctx context.Context) error { _, err := check(ctx, t, f.plan, os.Stderr); return err })
	}
	broken, err := check(cli.Interruptible(), t, f.plan, os.Stdout)
	if broken > 0 {
		return fmt.Errorf("broken entrants: %d", broken)
	}
	return err
}

// tournament has each game's boards and players as its course had them, unless the flags say otherwise.
func (f *playFlags) tournament(path, gauntlet string) (*arena.Event, error) {
	sizes, defaults := "7,9,11", arena.Defaults{Time: 3 * time.Second, Words: []string{"proto=tournament", "overrun=move"}}
	if strings.EqualFold(f.game, "dc3") {
		sizes, defaults = "5x4,7x6", arena.Defaults{Time: 10 * time.Second, Words: []string{"proto=server", "overrun=game"}}
	}
	defaults.Folder, defaults.Words, f.inputs = filepath.Dir(path), append(defaults.Words, f.each...), append(f.inputs, path)
	var boards []arena.Settings
	for size := range strings.SplitSeq(strings.Trim(cmp.Or(f.board, sizes), ", "), ",") {
		board, err := f.settings(strings.TrimSpace(size))
		if err != nil {
			return nil, err
		}
		boards = append(boards, board)
	}
	players, err := cli.ParseFile(path, func(text string) ([]arena.Player, error) { return roster.Parse(text, defaults, say) })
	if err != nil {
		return nil, err
	}
	return arena.NewTournament(boards, players, f.plan.Rounds, gauntlet)
}

// check writes the entrants' problems to w, and says how long the games should take.
func check(ctx context.Context, t *arena.Event, plan arena.Plan, w io.Writer) (broken int, err error) {
	if broken, err = t.Check(ctx, plan, func(text string) { sayTo(w, text) }); err != nil {
		return 0, fmt.Errorf("the check is not finished: %w", err)
	}
	pending, n := t.Pending(plan), float64(plan.Concurrency)
	if likely, slow := t.Estimate(pending); len(pending) > 0 {
		say(fmt.Sprintf("%d games to play, %.0f at a time: about %s at the pace seen so far, or %s if every move takes its whole limit.",
			len(pending), n, roughly(likely/n), roughly(slow/n)))
	} else {
		say("No game is left to play.")
	}
	return broken, nil
}

func roughly(seconds float64) string {
	switch hours := seconds / 3600; {
	case seconds < 120:
		return fmt.Sprintf("%.0f s", max(seconds, 1))
	case hours < 2:
		return fmt.Sprintf("%.0f minutes", 60*hours)
	case hours < 48:
		return fmt.Sprintf("%.0f hours", hours)
	default:
		return fmt.Sprintf("%.0f days", hours/24)
	}
}
