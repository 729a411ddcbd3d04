package arena

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bitply/bench/arena/internal/contest"
	"bitply/bench/arena/internal/hexgame"
)

// check is how an entrant answered when it was asked for its tagline and one move.
type check struct {
	Entry   string `json:"entry"`
	Tagline string `json:"tagline,omitempty"`
	// Fault is empty unless the entrant is broken. A Problem without one costs no game.
	Fault   string  `json:"fault,omitempty"`
	Problem string  `json:"problem,omitempty"`
	Advice  string  `json:"advice,omitempty"`
	Seconds float64 `json:"seconds"`
}

func (c check) text() string { return strings.TrimSpace(c.Problem + "\n" + c.Advice) }

// Check asks each entrant that has not yet passed for its tagline and one move. It
// returns a list of their problems for a terminal, and how many are broken.
func (t *Tournament) Check(ctx context.Context, plan Plan) (report string, broken int, err error) {
	boards, err := t.readyBoards()
	if err != nil {
		return "", 0, err
	}
	entries, next := t.roster().Entries, 0
	passed := func(e entry) bool { c := t.checks[e.ID]; return c.Entry != "" && c.Fault == "" }
	err = runJobs(ctx, t.concurrency(plan), func() *job {
		for next < len(entries) && passed(entries[next]) {
			next++
		}
		if next == len(entries) {
			return nil
		}
		c, table := check{Entry: entries[next].ID}, boards[0].table(boards[0].openings.opening(0), 0, next, next)
		player := next
		next++
		return &job{
			work: func(ctx context.Context) error { return c.try(ctx, table) },
			keep: func() error { return t.keepCheck(player, c) },
		}
	})
	if err != nil {
		return "", 0, err
	}
	for i, e := range t.roster().Entries {
		c, verdict := t.checks[e.ID], "plays"
		if e.ID != entries[i].ID {
			report += Printable(e.Name) + " is no longer broken, and plays its games again.\n"
		}
		if c.Fault != "" {
			broken, verdict = broken+1, "is broken"
		}
		if c.Problem != "" {
			report += Printable(e.Name) + " " + verdict + ":\n"
			for line := range strings.SplitSeq(c.text(), "\n") {
				report += "    " + Printable(strings.ReplaceAll(line, "\t", "  ")) + "\n"
			}
		}
	}
	return report + fmt.Sprintf("%d of %d entrants passed the check.\n", len(entries)-broken, len(entries)), broken, nil
}

// keepCheck makes an entrant that was broken and now passes a new one, whatever has repaired it.
func (t *Tournament) keepCheck(player int, c check) error {
	before := t.checks[c.Entry]
	switch {
	case before.Fault == "":
	case c.Fault == before.Fault && c.Problem == before.Problem:
		return nil
	case c.Fault == "" && t.roster().Entries[player].Program != "":
		r := t.roster()
		r.Entries = slices.Clone(r.Entries)
		e := &r.Entries[player]
		e.ID = idOf(e.ID, "repaired")
		if err := t.enter(r); err != nil {
			return err
		}
		c.Entry = e.ID
	}
	t.checks[c.Entry] = c
	return t.record(checkRecord{&c})
}

// try plays the first move after the opening. It waits past the limit, to tell a slow program from a stuck one.
func (c *check) try(ctx context.Context, t *table) error {
	side := len(t.record.Moves) % 2
	p, began := t.players[side], time.Now()
	if err := p.CheckCommand(); err != nil {
		c.Fault, c.Problem = Crash, whyNotStarted(p, err)
		return nil
	}
	defer t.clear()
	limit := p.Time + p.Margin
	if t.start(ctx, side) {
		if began = time.Now(); p.Overrun != contest.Record {
			t.players[side].Overrun, t.players[side].Hang = contest.Record, 2*limit+time.Second
		}
		t.turn(ctx, side)
	}
	g := t.record
	c.Tagline, c.Fault, c.Seconds = g.Taglines[side], g.Fault, time.Since(began).Seconds()
	switch {
	case g.Fault != "":
		c.Problem, c.Advice = strings.TrimPrefix(g.Reason, p.Name), adviceFor(p, g)
		if rest, whole := strings.CutPrefix(c.Problem, ": "); whole {
			c.Problem = rest
		} else {
			c.Problem = "it" + c.Problem
		}
	case g.Overruns[side] > 0:
		c.Problem = fmt.Sprintf("it answered after %v, and the limit is %v", time.Duration(g.Seconds[0]*1e9).Round(time.Millisecond), limit)
		if c.Advice = "Stop the search earlier: the limit is wall-clock time, and includes starting a program that runs once for each move."; p.Overrun != contest.Record {
			c.Fault = Overrun
		}
	case len(g.Moves) == g.Opening || g.Moves[g.Opening] == contest.Pass:
		c.Problem = "it resigned or passed at its first move"
	case p.Kind == contest.Tournament && (c.Tagline == "" || strings.ContainsFunc(c.Tagline, func(r rune) bool { return r < ' ' || r > '~' })):
		c.Problem, c.Advice = "it gave no tagline, or one that is not plain ASCII", `When the input is the one line "tagline", print one line of at most 255 printable characters.`
	}
	return t.failure
}

func whyNotStarted(p Player, err error) string {
	name := p.Command[0]
	_, missing := os.Stat(filepath.Join(p.Folder(), name))
	switch {
	case errors.Is(err, exec.ErrNotFound) && missing == nil:
		return fmt.Sprintf("%s is looked for in PATH; for the file in its folder, write ./%[1]s", name)
	case errors.Is(err, exec.ErrNotFound):
		return name + " is not installed here, or is not in PATH"
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Sprintf("there is no %s in %s", name, p.Folder())
	case errors.Is(err, fs.ErrPermission):
		return name + " is not executable; chmod +x makes it so"
	}
	return err.Error()
}

func adviceFor(p Player, g Game) string {
	switch {
	case p.Kind == contest.Server:
		return `It must connect to {host}:{port}, send "{game} {color}", and then send each move on a line, such as "11E".`
	case p.Kind == contest.HTP:
		return `Each reply must be "= " and the answer, then an empty line. Print anything else to standard error.`
	case g.Fault == Hang:
		return "Read the request from standard input, end the answer with a line break, and flush it."
	case g.Fault == Illegal || strings.Contains(g.Reason, "exit status 0"):
		return `The first line of output must be a cell marked -, as column and row from 1, such as "3 2". Print anything else to standard error.`
	}
	return ""
}

// Estimate returns how many of the plan's games are pending, and how long they should take: at
// the pace of the entrants' games or checks, and if every move uses all its time.
func (t *Tournament) Estimate(plan Plan) (games int, likely, slow time.Duration) {
	entries := t.roster().Entries
	seconds, turns := make([]float64, len(entries)), make([]float64, len(entries))
	for i, e := range entries {
		seconds[i], turns[i] = min(t.checks[e.ID].Seconds, e.Time.Seconds()), 1
	}
	for _, g := range t.counted() {
		for turn, took := range g.Seconds {
			player := g.players[(g.Opening+turn)%2]
			seconds[player], turns[player] = seconds[player]+took, turns[player]+1
		}
	}
	var usual []float64
	for _, s := range t.boards {
		usual = append(usual, s.usualTurns())
	}
	var atPace, atLimit float64
	pending := t.pending(plan)
	for _, s := range pending {
		each := usual[s.board]
		for _, player := range s.players {
			switch fault := t.checks[entries[player].ID].Fault; {
			case (fault == Hang || fault == Overrun) && entries[player].Overrun == contest.ForfeitMove:
				each = min(each, maxForfeitedMoves)
			case fault != "":
				each = 1
			}
		}
		for _, player := range s.players {
			pace, limit := seconds[player]/turns[player], entries[player].Time.Seconds()
			if entries[player].Time == contest.NoLimit {
				limit = pace
			}
			atPace, atLimit = atPace+each*pace, atLimit+each*limit
		}
	}
	shared := func(seconds float64) time.Duration {
		return time.Duration(min(seconds/float64(t.concurrency(plan)), 1e9) * float64(time.Second))
	}
	return len(pending), shared(atPace), shared(max(atPace, atLimit))
}

// usualTurns guesses how many moves each player makes. A game of Hex fills about half the board.
func (s Settings) usualTurns() float64 {
	rules, _ := s.rules()
	if game, ok := rules.(hexgame.Game); ok {
		return float64(game.Size.Cells().Count()) / 4
	}
	return 20
}
