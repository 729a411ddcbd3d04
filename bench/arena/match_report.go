package arena

import (
	"fmt"
	"io"
	"slices"

	"bitply/bench/arena/internal/page"
	"bitply/bench/stats"
)

// maxHeadToHead is the most players whose every meeting gets a row.
const maxHeadToHead = 8

// WritePage writes the match as one self-contained HTML page.
func (m *Match) WritePage(w io.Writer) error {
	all := m.results()
	order := rankOrder(all)
	r := page.Report{Title: m.title(), Verdict: m.verdict(all, order) + m.testVerdict(), Notes: m.notes(), Tables: m.tables(all, order)}
	r.Rules = append(m.Settings.rulesText(), scoring)
	for _, player := range order {
		s := all[player]
		shown := card(s.Player, s.Tagline)
		if !s.Results.empty() {
			shown.Score = new(s.Results.Estimate())
		}
		r.Players = append(r.Players, shown)
	}
	if len(all) > 2 {
		r.Cross, r.CrossKey = cross(all, order), "The points of each row's player against the player with the column's number."
	}
	m.listing().fill(&r, order)
	return r.Write(w)
}

// verdict says who has won, and how surely.
func (m *Match) verdict(all []Standing, order []int) string {
	first, second := all[order[0]], all[order[1]]
	a, b, meetings := first.Player.Name, second.Player.Name, first.Against[order[1]]
	score := tally(first.Results.Games).score()
	switch {
	case len(m.Games) == 0:
		return noGames
	case score == tally(second.Results.Games).score():
		return fmt.Sprintf("%s and %s are level, with %s of the points.", a, b, percent(score))
	case len(all) == 2:
		return fmt.Sprintf("%s beats %s, with %s of %d points (%s)%s. %s", a, b, number(tally(meetings.Games).points()), tally(meetings.Games).games(),
			percent(score), first.byForfeit(), howSure(a, b, meetings.Estimate().Superiority))
	}
	text := fmt.Sprintf("%s is first with %s of the points%s, ahead of %s with %s.", a, percent(score), first.byForfeit(), b, percent(second.Results.Estimate().Score))
	if !meetings.empty() {
		text += " Their own games went " + meetings.String() + ". " + howSure(a, b, meetings.Estimate().Superiority)
	}
	return text
}

func (s Standing) byForfeit() string {
	if s.ForfeitWins == 0 {
		return ""
	}
	return fmt.Sprintf(", %d of them by forfeit", s.ForfeitWins)
}

// testVerdict puts the SPRT in words.
func (m *Match) testVerdict() string {
	test := m.Settings.SPRT
	if test == nil {
		return ""
	}
	meaning := map[string]string{"": "It has not decided", "H0": "It accepted H0", "H1": "It accepted H1"}[sequentialTest{}.through(m, len(m.Games)).verdict]
	return fmt.Sprintf(" The sequential test (SPRT) chooses between H0, that %s is %+g Elo against %s, and H1, that it is %+g Elo. %s. "+
		"It stops when its log-likelihood ratio (LLR) leaves the bounds, and wrongly accepts H1 at most %g%% of the time, and H0 at most %g%%.",
		m.Settings.Players[0].Name, test.Elo0, m.Settings.Players[1].Name, test.Elo1, meaning, 100*test.Alpha, 100*test.Beta)
}

func (m *Match) tables(all []Standing, order []int) []page.Table {
	scores := page.Table{
		Title: "Scores",
		Head:  []string{"player", "score", "95% interval", "games", "pairs", "played out", "Elo [95%]", "superiority", "moving first", "moving second"},
		Key: []page.Term{
			term("score", "the share of the points. The true share lies in the interval 19 times out of 20. A repeated game does not narrow it."),
			term("games", "+wins =draws -losses."),
			term("pairs", "the openings that were played with both colours. The interval rests on these; a game without its pair has half the weight."),
			term("played out", "the games that no fault ended."),
			term("Elo", fmt.Sprintf("the score as a rating difference from the opponents. A perfect score has no finite rating, and is capped at %.0f.", stats.Elo(1))),
			term("superiority", "the likelihood that the true score is above 50%."),
		},
	}
	conduct := page.Table{
		Title: "Clock and conduct",
		Head:  slices.Concat([]string{"player", "limit", "mean", "worst", "late moves"}, faultColumns, []string{"won by forfeit"}),
		Key:   slices.Concat([]page.Term{term("limit, mean, worst", "the time for a move.")}, faultKey, []page.Term{term("won by forfeit", "games that the opponent lost by a fault.")}),
	}
	meetings := page.Table{Title: "Head to head", Head: []string{"player", "against", "games", "score [95%]", "Elo [95%]", "superiority"}}
	clocks := m.clocks()
	for rank, player := range order {
		s, score, interval, times := all[player], "no score", "-", []string{"-", "-"}
		if e := s.Results.Estimate(); !s.Results.empty() {
			score, interval = percent(e.Score), fmt.Sprintf("%.1f to %.1f", 100*e.Low, 100*e.High)
		}
		scores.Rows = append(scores.Rows, slices.Concat([]string{s.Player.Name, score, interval, s.Results.String()},
			numbers(stats.Sample(s.Results.Pairs[:]).Size()), []string{s.PlayedOut.String()}, s.Results.estimateCells()[1:], []string{s.BySide[0].String(), s.BySide[1].String()}))
		if c := clocks[player]; c.turns > 0 {
			times = []string{timeText(c.mean), timeText(c.worst)}
		}
		conduct.Rows = append(conduct.Rows, slices.Concat([]string{s.Player.Name, limitText(s.Player)}, times, numbers(s.Overruns), faultCells(s.Faults), numbers(s.ForfeitWins)))
		for _, other := range order[rank+1:] {
			meetings.Rows = append(meetings.Rows, append([]string{s.Player.Name, all[other].Player.Name, s.Against[other].String()}, s.Against[other].estimateCells()...))
		}
	}
	if len(all) == 2 || len(all) > maxHeadToHead {
		return []page.Table{scores, conduct}
	}
	return []page.Table{scores, meetings, conduct}
}

func cross(all []Standing, order []int) (rows [][]page.Cell) {
	for _, player := range order {
		var row []page.Cell
		for _, other := range order {
			row = append(row, crossCell(all[player].Against[other].Games))
		}
		rows = append(rows, row)
	}
	return rows
}
