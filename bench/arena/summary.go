package arena

import (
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
		if at > 0 && isPair(&m.Games[at-1], &g) {
			paired += 2
		}
	}
	if forfeits > 0 {
		notes = append(notes, fmt.Sprintf("Games lost by a fault: %d.", forfeits))
	}
	if single := len(m.Games) - paired; single > 0 {
		notes = append(notes, fmt.Sprintf("Games without their pair: %d. They are in the scores, with nothing to cancel the first move's advantage.", single))
	}
	if openings := countOpenings(m.listed()); openings < rounds {
		notes = append(notes, fmt.Sprintf("Different openings: %d in %d rounds.", openings, rounds))
	}
	return append(notes, m.listing().notes()...)
}

const scoring = "A win is 1 point and a draw ½. A fault is a loss, and a broken player gains nothing from another's."

// notes explains the marks that one game alone does not.
func (l listing) notes() (notes []string) {
	void, repeats := 0, 0
	for g := range l.marked {
		if g.void {
			void++
		}
		if g.repeats.Game != nil {
			repeats++
		}
	}
	if void > 0 {
		notes = append(notes, fmt.Sprintf("Games that both players lose, because the one that did not fail is broken too: %d.", void))
	}
	if repeats > 0 {
		notes = append(notes, fmt.Sprintf("Duplicate games: %d. They repeat an earlier game move for move, so they earn points but are no evidence of strength.", repeats))
	}
	return notes
}

// textTable is a table for the terminal.
type textTable struct {
	Head []string
	Rows [][]string
}

// estimateCells returns the score, Elo and superiority.
func (r Results) estimateCells() []string {
	if r.empty() {
		return []string{"-", "-", "-"}
	}
	e := r.Estimate()
	return []string{e.ScoreText(), e.EloText(), percent(e.Superiority)}
}

var faultColumns = []string{"crashes", "hangs", "illegal", "lost on time"}

func faultCells(counts map[string]int) (cells []string) {
	for _, fault := range faults {
		cells = append(cells, strconv.Itoa(counts[fault]))
	}
	return cells
}

const noGames = "No game has finished yet."

// howSure words the likelihood that one player is stronger than another.
func howSure(name, other string, superiority float64) string {
	likelihood, show := percent(superiority), "do not settle whether"
	if superiority > 0.999 {
		likelihood = "over 99.9%"
	}
	if superiority >= 0.975 {
		show = "show clearly that"
	}
	return fmt.Sprintf("The games %s %s is stronger than %s: the likelihood is %s.", show, name, other, likelihood)
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func (m *Match) textTables(standings []Standing) []textTable {
	clocks := m.clocks()
	scores := textTable{Head: []string{"player", "games", "moving first", "moving second", "played out", "score [95%]", "Elo [95%]", "superiority"}}
	meetings := textTable{Head: []string{"player", "against", "games", "score [95%]", "Elo [95%]", "superiority"}}
	conduct := textTable{Head: slices.Concat([]string{"player", "limit", "mean", "worst", "late moves"}, faultColumns, []string{"won by forfeit"})}
	seconds := func(s float64) string { return fmt.Sprintf("%.3f s", s) }

	for _, pair := range m.Settings.pairings() {
		s := standings[pair[0]]
		meetings.Rows = append(meetings.Rows, append([]string{s.Player.Name, standings[pair[1]].Player.Name, s.Against[pair[1]].String()}, s.Against[pair[1]].estimateCells()...))
	}
	for _, player := range rankOrder(standings) {
		s := standings[player]
		scores.Rows = append(scores.Rows, append([]string{s.Player.Name, s.Results.String(), s.BySide[0].String(), s.BySide[1].String(), s.PlayedOut.String()}, s.Results.estimateCells()...))
		row := []string{s.Player.Name, limitText(s.Player), seconds(clocks[player].mean), seconds(clocks[player].worst), strconv.Itoa(s.Overruns)}
		conduct.Rows = append(conduct.Rows, slices.Concat(row, faultCells(s.Faults), numbers(s.ForfeitWins)))
	}
	if len(standings) == 2 {
		return []textTable{scores, conduct}
	}
	return []textTable{scores, meetings, conduct}
}

var gameTitles = map[string]string{"hex": "Hex", "dc3": "Dynamic Connect-3"}

func (m *Match) title() string {
	return fmt.Sprintf("%s on %s: %d games", gameTitles[m.Settings.Game], m.Settings.Board, len(m.Games))
}

// Summary returns the results as text for a terminal.
func (m *Match) Summary() string {
	all := m.results()
	return summary(m.title(), m.textTables(all), append([]string{m.verdict(all, rankOrder(all))}, m.notes()...))
}

func summary(title string, tables []textTable, notes []string) string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, title)
	for _, s := range tables {
		fmt.Fprintln(w)
		for _, row := range append([][]string{s.Head}, s.Rows...) {
			for i, cell := range row {
				row[i] = Printable(cell)
			}
			fmt.Fprintln(w, strings.Join(row, "\t"))
		}
	}
	for _, note := range notes {
		fmt.Fprintf(w, "\n%s\n", Printable(note))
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
