package arena

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"bitply/bench/arena/internal/play"
)

// withPublicReasons yields each game with why it ended, less the loser's arguments and folders.
func (r *ranking) withPublicReasons(yield func(scored, string) bool) {
	var censors []func(string) string
	for _, s := range r.standings {
		censors = append(censors, play.Censor(s.Player))
	}
	for _, g := range r.scored {
		reason := g.Reason
		if g.Fault != "" {
			reason = censors[g.players[1-g.Winner]](reason)
		}
		if !yield(g, reason) {
			return
		}
	}
}

// WriteSGF writes the games of Hex that count as one SGF collection.
func (e *Event) WriteSGF(w io.Writer) error {
	type writesSGF interface {
		SGF(name string, g play.Game) string
	}
	if _, can := e.boards[0].rules.(writesSGF); !can {
		return errors.New("SGF is for games of Hex")
	}
	for g, reason := range e.rank().withPublicReasons {
		shown := *g.Game
		if shown.Reason = reason; g.void {
			shown.Winner = play.NoWinner
		}
		if _, err := io.WriteString(w, e.boards[g.board].rules.(writesSGF).SGF(e.nameOf(g.Game), shown)); err != nil {
			return err
		}
	}
	return nil
}

// Continues reports whether old is just what write made of the event when it had as
// many games as old tells of. A report of other games, or one that was edited, is not.
func (e *Event) Continues(old io.Reader, write func(*Event, io.Writer) error) bool {
	want := xxhash.New()
	text := bufio.NewReader(io.TeeReader(old, want))
	games := gamesInReport(text)
	if _, err := io.Copy(io.Discard, text); err != nil {
		return false
	}
	entered := map[string]bool{}
	for i, r := range e.rosters {
		present := map[string]bool{}
		for _, p := range r.Entrants {
			entered[p.ID], present[p.ID] = true, true
		}
		then, counted := Event{kind: e.kind, boards: e.boards, rosters: e.rosters[:i+1], checks: e.checks, played: map[uint64]*Game{}}, 0
		for _, g := range e.games {
			counts := present[g.Entries[0]] && present[g.Entries[1]]
			if !entered[g.Entries[0]] || !entered[g.Entries[1]] || counts && counted == games {
				break
			}
			if then.add(g); counts {
				counted++
			}
		}
		if got := xxhash.New(); counted == games && write(&then, got) == nil && got.Sum64() == want.Sum64() {
			return true
		}
	}
	return false
}

var pageTitle = regexp.MustCompile(`(\d+) games</title>`)

// gamesInReport may say anything of a file that is no report.
func gamesInReport(text *bufio.Reader) (games int) {
	start, _ := text.Peek(text.Size())
	if title := pageTitle.FindSubmatch(start); title != nil {
		games, _ = strconv.Atoi(string(title[1]))
		return games
	}
	if root := []byte("(;FF[4]"); bytes.HasPrefix(start, root) {
		for lines := bufio.NewScanner(text); lines.Scan(); {
			if bytes.HasPrefix(lines.Bytes(), root) {
				games++
			}
		}
		return games
	}
	rows, _ := csv.NewReader(io.LimitReader(text, maxLineBytes)).ReadAll()
	for _, cells := range rows {
		if column := slices.Index(rows[0], "games"); column >= 0 {
			own, _ := strconv.Atoi(cells[column])
			games += own
		}
	}
	return games / 2
}
