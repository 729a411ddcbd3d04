package main

import (
	"cmp"
	"fmt"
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
	var f tournamentFlags
	f.declare(flags)
	flags.Parse()
	if f.roster == "" {
		return cli.BadInputf("name the entrants with -roster; see arena tournament -h")
	}
	t, err := f.tournament()
	if err != nil {
		return cli.BadInput(err)
	}
	if f.out == "" {
		f.out = timedName("tournament")
	}
	if err := requireForMatch(t.Largest(), f.plan, f.out); err != nil {
		return err
	}
	if err := f.checkRoom(t.Largest()); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, unsandboxed)
	if f.checkOnly {
		return checkEntrants(t, f.plan)
	}
	return playTournament(t, f.plan, f.out)
}

type tournamentFlags struct {
	playFlags
	roster, gauntlet string
	checkOnly        bool
}

// courses holds each game's boards and players as its course had them.
var courses = map[string]struct {
	boards string
	time   time.Duration
	words  []string
}{
	"hex": {"7,9,11", 3 * time.Second, []string{"proto=tournament", "overrun=move"}},
	"dc3": {"5x4,7x6", 10 * time.Second, []string{"proto=server", "overrun=game"}},
}

func (f *tournamentFlags) declare(flags *cli.Flags) {
	f.playFlags.declare(flags, "tournament", "1", "0")
	flags.StringVar(&f.board, "board", "", "the boards' `sizes`, parted by commas (default 7,9,11 for hex, 5x4,7x6 for dc3)")
	flags.StringVar(&f.roster, "roster", "", "the CSV `file` of entrants")
	flags.StringVar(&f.gauntlet, "gauntlet", "", "play only the games of the entrant with this `name`")
	flags.BoolVar(&f.checkOnly, "check", "only check the entrants, and write no file; the status is 1 if any is broken")
}

func (f *tournamentFlags) tournament() (*arena.Tournament, error) {
	course := courses[strings.ToLower(f.game)]
	s := arena.TournamentSettings{Folder: filepath.Dir(f.roster), Rounds: f.plan.Rounds, Gauntlet: roster.Name(f.gauntlet)}
	for size := range strings.SplitSeq(strings.Trim(cmp.Or(f.board, course.boards), ", "), ",") {
		board, err := arena.NewSettings(f.game, strings.TrimSpace(size))
		if err != nil {
			return nil, err
		}
		board.OpeningPlies = 0
		if err := f.apply(&board); err != nil {
			return nil, err
		}
		s.Boards = append(s.Boards, board)
	}
	f.inputs = append(f.inputs, f.roster)
	entered, err := cli.ParseFile(f.roster, func(text string) (roster.Roster, error) {
		return roster.Parse(text, s.Folder, arena.Defaults{Time: course.time, Words: append(course.words, f.each...)})
	})
	if err != nil {
		return nil, err
	}
	printLines(entered.Remarks)
	s.Entrants = entered.Entrants
	return arena.NewTournament(s)
}

func checkEntrants(t *arena.Tournament, plan arena.Plan) error {
	report, broken, err := t.Check(cli.Interruptible(), plan)
	if err != nil {
		return fmt.Errorf("the check is not finished: %w", err)
	}
	fmt.Print(report)
	printEstimate(t, plan)
	if broken > 0 {
		return fmt.Errorf("broken entrants: %d", broken)
	}
	return nil
}

func playTournament(t *arena.Tournament, plan arena.Plan, path string) error {
	changes, err := t.Resume(path, restore)
	if err != nil {
		return cli.BadInput(err)
	}
	printLines(append(changes, "Recording to "+path+". Checking the entrants."))
	ctx := cli.Interruptible()
	report, _, err := t.Check(ctx, plan)
	if err == nil {
		fmt.Fprint(os.Stderr, report)
		bar := newGameBar(printEstimate(t, plan), t.Largest())
		plan.Finished = func(arena.Game) error { bar.step(); return nil }
		err = t.Run(ctx, plan)
		bar.End()
		fmt.Print(t.Summary())
	}
	return resumable(cmp.Or(t.Close(), err), path)
}

func printEstimate(t *arena.Tournament, plan arena.Plan) (games int) {
	games, likely, slow := t.Estimate(plan)
	if games == 0 {
		fmt.Fprintln(os.Stderr, "No game is left to play.")
		return 0
	}
	fmt.Fprintf(os.Stderr, "%d games to play, %d at a time: about %s at the pace seen so far, or %s if every move takes its whole limit.\n",
		games, cmp.Or(plan.Concurrency, t.Largest().FittingGames()), roughly(likely), roughly(slow))
	return games
}

func roughly(d time.Duration) string {
	switch {
	case d < 2*time.Minute:
		return fmt.Sprintf("%.0f s", max(d.Seconds(), 1))
	case d < 2*time.Hour:
		return fmt.Sprintf("%.0f minutes", d.Minutes())
	case d < 48*time.Hour:
		return fmt.Sprintf("%.0f hours", d.Hours())
	}
	return fmt.Sprintf("%.0f days", d.Hours()/24)
}
