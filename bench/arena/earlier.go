package arena

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"
)

// IsEarlierReport reports whether old is just what write made of the event when it had
// as many games as old tells of. A report of other games, or one that was edited, is not.
func IsEarlierReport(e Event, write func(Event, io.Writer) error, old io.Reader) bool {
	want := xxhash.New()
	text := bufio.NewReader(io.TeeReader(old, want))
	games := gamesInReport(text)
	if _, err := io.Copy(io.Discard, text); err != nil {
		return false
	}
	return slices.ContainsFunc(e.earlier(games), func(then Event) bool {
		got := xxhash.New()
		return write(then, got) == nil && got.Sum64() == want.Sum64()
	})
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
	for _, row := range rows {
		if column := slices.Index(rows[0], "games"); column >= 0 {
			own, _ := strconv.Atoi(row[column])
			games += own
		}
	}
	return games / 2
}

func (m *Match) earlier(games int) []Event {
	if games < 0 || games >= len(m.arrivals) {
		return []Event{m}
	}
	then := &Match{Settings: m.Settings, Games: make([]Game, games)}
	for i, index := range slices.Sorted(slices.Values(m.arrivals[:games])) {
		at, _ := m.find(index)
		then.Games[i] = m.Games[at]
	}
	return []Event{then}
}

// earlier has a tournament for each roster under which there were once so many games.
func (t *Tournament) earlier(games int) (states []Event) {
	entered := map[string]bool{}
	for i, r := range t.rosters {
		present := map[string]bool{}
		for _, e := range r.Entries {
			entered[e.ID], present[e.ID] = true, true
		}
		then, counted := *t, 0
		then.rosters, then.games, then.played = t.rosters[:i+1], nil, map[meeting]int{}
		for n, g := range t.games {
			counts := present[g.Entries[0]] && present[g.Entries[1]]
			if !entered[g.Entries[0]] || !entered[g.Entries[1]] || counts && counted == games {
				break
			}
			if then.games, then.played[g.meeting] = t.games[:n+1], 0; counts {
				counted++
			}
		}
		if counted == games {
			states = append(states, &then)
		}
	}
	return states
}
