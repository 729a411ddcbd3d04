package arena

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"bitply/bench/stats"
)

// notes returns what a reader should know beside the scores.
func (m *Match) notes() (notes []string) {
	if test := m.Settings.SPRT; test != nil {
		state := sequentialTest{}.through(m, len(m.Games))
		pairs := stats.Sample(state.pairs[:])
		lower, upper := test.Bounds()
		notes = append(notes, fmt.Sprintf("SPRT of Elo %g against %g: LLR %.2f (%.2f, %.2f) after %d pairs; %s.", test.Elo1, test.Elo0,
			test.LLR(pairs), lower, upper, pairs.Size(), map[string]string{"": "no verdict yet", "H0": "H0 accepted", "H1": "H1 accepted"}[state.verdict]))
	}
	pairings := m.Settings.pairings()
	rounds, lastRound, forfeits, paired := 0, -1, 0, 0
	for at, g := range m.Games {
		if round, _ := fixture(pairings, g.Index); round != lastRound {
			rounds, lastRound = rounds+1, round
		}
		if g.Fault != "" {
			forfeits++
		}
		if _, ok := m.firstOfPair(at); ok {
			paired += 2
		}
	}
	openings, duplicates := len(m.Games), len(m.Duplicates())
	m.repeats(func(g *Game) ([2]string, []string) { return [2]string{}, g.Moves[:g.Opening] }, func(_, _ *Game) { openings-- })
	if forfeits > 0 {
		notes = append(notes, fmt.Sprintf("Games lost by a fault, and left out of the scores: %d.", forfeits))
	}
	if single := len(m.Games) - forfeits - paired; single > 0 {
		notes = append(notes, fmt.Sprintf("Games without their pair: %d. They are in the scores, with nothing to cancel the first move's advantage.", single))
	}
	if openings < rounds {
		notes = append(notes, fmt.Sprintf("Different openings: %d in %d rounds.", openings, rounds))
	}
	if duplicates > 0 {
		notes = append(notes, fmt.Sprintf("Duplicate games: %d. They repeat an earlier game move for move, so the intervals are too narrow.", duplicates))
	}
	return notes
}

// sheet is a table of text, for the terminal and the page alike.
type sheet struct {
	Title string
	Head  []string
	Rows  [][]string
}

func (m *Match) sheets(standings []Standing) []sheet {
	scores := sheet{Title: "Scores", Head: []string{"player", "games", "moving first", "moving second", "score [95%]", "Elo [95%]", "superiority"}}
	meetings := sheet{Title: "Head to head", Head: []string{"player", "against", "games", "score [95%]", "Elo [95%]", "superiority"}}
	conduct := sheet{Title: "Clock and conduct", Head: []string{"player", "limit", "mean", "worst", "late moves", "crashes", "hangs", "illegal", "lost on time", "won by forfeit"}}
	estimate := func(r Results) []string {
		if r.Games == [3]int{} {
			return []string{"-", "-", "-"}
		}
		e := r.Estimate()
		return []string{e.ScoreText(), e.EloText(), fmt.Sprintf("%.1f%%", 100*e.Superiority)}
	}
	seconds := func(s float64) string { return fmt.Sprintf("%.3f s", s) }

	for _, pair := range m.Settings.pairings() {
		s := standings[pair[0]]
		meetings.Rows = append(meetings.Rows, append([]string{s.Player.Name, standings[pair[1]].Player.Name, s.Against[pair[1]].String()}, estimate(s.Against[pair[1]])...))
	}
	standings = slices.Clone(standings)
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Compare(b.Results.Estimate().Score, a.Results.Estimate().Score) })
	for _, s := range standings {
		scores.Rows = append(scores.Rows, append([]string{s.Player.Name, s.Results.String(), s.BySide[0].String(), s.BySide[1].String()}, estimate(s.Results)...))
		row := []string{s.Player.Name, seconds(s.Player.Time.Seconds()), seconds(s.MeanSeconds()), seconds(s.WorstSeconds()), strconv.Itoa(s.Overruns)}
		for _, fault := range faults {
			row = append(row, strconv.Itoa(s.Faults[fault]))
		}
		conduct.Rows = append(conduct.Rows, append(row, strconv.Itoa(s.ForfeitWins)))
	}
	if len(standings) == 2 {
		return []sheet{scores, conduct}
	}
	return []sheet{scores, meetings, conduct}
}

func (m *Match) title() string {
	return fmt.Sprintf("%s on %s: %d games", map[string]string{"hex": "Hex", "dc3": "Dynamic Connect-3"}[m.Settings.Game], m.Settings.Board, len(m.Games))
}

// Summary returns the results as text for a terminal.
func (m *Match) Summary() string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, m.title())
	for _, s := range m.sheets(m.Standings()) {
		fmt.Fprintln(w)
		for _, row := range append([][]string{s.Head}, s.Rows...) {
			for i, cell := range row {
				row[i] = Printable(cell)
			}
			fmt.Fprintln(w, strings.Join(row, "\t"))
		}
	}
	for _, note := range m.notes() {
		fmt.Fprintf(w, "\n%s\n", note)
	}
	w.Flush()
	return out.String()
}

// Printable replaces what a terminal would obey, in a name or a player's output.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, text)
}
