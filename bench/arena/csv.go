package arena

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bitply/bench/arena/internal/contest"
	"bitply/bench/stats"
)

var csvFaultColumns = []string{"crashes", "hangs", "illegal", "lost_on_time", "late_moves"}

// WriteCSV writes the scores in rank order. A player with no game has no rank.
func (m *Match) WriteCSV(w io.Writer) error {
	rows := [][]string{slices.Concat([]string{"rank", "name", "points", "games", "wins", "draws", "losses", "score", "elo", "elo_low", "elo_high"},
		csvFaultColumns, []string{"won_by_forfeit", "tagline"})}
	standings, rank, above := m.results(), 0, 2.0
	for i, player := range rankOrder(standings) {
		s := standings[player]
		results, e := tally(s.Results.Games), s.Results.Estimate()
		if results.score() < above {
			rank, above = i+1, results.score()
		}
		elo := func(score float64) string { return strconv.FormatFloat(stats.Elo(score), 'f', 1, 64) }
		rows = append(rows, slices.Concat(csvStart(rank, s.Player.Name, results, func() []string { return []string{elo(e.Score), elo(e.Low), elo(e.High)} }),
			faultCells(s.Faults), numbers(s.Overruns, s.ForfeitWins), []string{asText(s.Tagline)}))
	}
	return writeCSV(w, rows)
}

// WriteCSV writes the standings in rank order.
func (t *Tournament) WriteCSV(w io.Writer) error {
	head := []string{"rank", "name", "points", "games", "wins", "draws", "losses", "score", "rating", "rating_low", "rating_high", "among_tied", "sonneborn_berger"}
	for _, board := range t.boardNames() {
		head = append(head, "points_"+board)
	}
	r, rows := t.ranking(), [][]string{slices.Concat(head, csvFaultColumns, []string{"tagline", "check"})}
	for _, p := range r.places {
		rows = append(rows, slices.Concat(csvStart(p.rank, p.Name, p.tally, func() []string { return numbers(r.rating(p)) }),
			[]string{number(p.amongTied), number(p.sonnebornBerger)}, p.boardCells(), faultCells(p.faults), numbers(p.late),
			[]string{asText(p.tagline), asText(contest.Censor(p.Player)(t.checks[p.ID].Problem))}))
	}
	return writeCSV(w, rows)
}

// csvStart returns the cells from the rank to the rating's interval.
func csvStart(rank int, name string, results tally, rating func() []string) []string {
	counts := append([]string{asText(name), number(results.points())}, numbers(results.games(), results[2], results[1], results[0])...)
	if results.games() == 0 {
		return slices.Concat([]string{""}, counts, make([]string, 4))
	}
	return slices.Concat(numbers(rank), counts, []string{strconv.FormatFloat(results.score(), 'f', 4, 64)}, rating())
}

func numbers(values ...int) (cells []string) {
	for _, value := range values {
		cells = append(cells, strconv.Itoa(value))
	}
	return cells
}

// asText puts an apostrophe before what a spreadsheet would take for a formula. It does so
// after a semicolon too, where some countries' spreadsheets begin a new cell.
func asText(text string) string {
	parts := strings.Split(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// writeCSV starts with a byte-order mark if there is more than ASCII, which Excel would otherwise garble.
func writeCSV(w io.Writer, rows [][]string) error {
	if strings.ContainsFunc(strings.Join(slices.Concat(rows...), ""), func(r rune) bool { return r > unicode.MaxASCII }) {
		if _, err := io.WriteString(w, "\ufeff"); err != nil {
			return err
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
