package arena

import (
	"io"
	"slices"

	"bitply/bench/arena/internal/contest"
	"bitply/bench/arena/internal/page"
)

// WritePage writes the tournament as one self-contained HTML page.
func (t *Tournament) WritePage(w io.Writer) error {
	r := t.ranking()
	report := page.Report{
		Title: t.title(r), Verdict: t.verdict(r), Notes: t.notes(r), Tables: []page.Table{t.table(r)},
		Rules:    append(t.boards[0].rulesText(), tieBreaks),
		CrossKey: "The points of each row's entrant against the entrant with the column's number, on all boards.",
	}
	var order []int
	for _, p := range r.places {
		shown := card(p.Player, p.tagline)
		if c := t.checks[p.ID]; c.Problem != "" {
			shown.Problem = "The check before the games found this:\n" + contest.Censor(p.Player)(c.Problem) + "\n" + c.Advice
		}
		var row []page.Cell
		all := Results{Games: p.tally}
		for _, q := range r.places {
			row = append(row, crossCell(p.against[q.player].Games))
			all.Repeats += p.against[q.player].Repeats
		}
		if !all.empty() {
			shown.Score = new(all.Estimate())
		}
		order, report.Players, report.Cross = append(order, p.player), append(report.Players, shown), append(report.Cross, row)
	}
	r.listing.fill(&report, order)
	return report.Write(w)
}

func (t *Tournament) table(r ranking) page.Table {
	table := page.Table{
		Title: "Standings", Names: 1,
		Head: slices.Concat([]string{"rank", "name", "points", "games", "score", "rating [95%]"}, t.boardNames(), []string{"among tied", "SB"}, faultColumns, []string{"late moves"}),
		Key: append([]page.Term{
			term("rank", tieBreaks),
			term("score", "the share of the points. The columns of the boards hold the points on each."),
			term("rating", "Elo fitted to all the games, with a mean of 0. The true rating lies in the interval 19 times out of 20. A lead of 200 wins about three games in four."),
			term("among tied", "the points against entrants with the same score."),
			term("SB", "Sonneborn-Berger: each point, multiplied by the total of the opponent that it came from."),
		}, faultKey...),
	}
	for _, p := range r.places {
		score := "no score"
		if p.games() > 0 {
			score = percent(p.score())
		}
		table.Rows = append(table.Rows, slices.Concat([]string{p.rankText(), p.Name, number(p.points())}, numbers(p.games()), []string{score, r.ratingText(p)},
			p.boardCells(), []string{number(p.amongTied), number(p.sonnebornBerger)}, faultCells(p.faults), numbers(p.late)))
		table.Taglines = append(table.Taglines, p.tagline)
	}
	return table
}
