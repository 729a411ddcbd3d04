package arena

import (
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bitply/bench/arena/internal/play"
	"bitply/bench/stats"
)

// row holds all that a table may show of an entrant, by the title of each column.
type row map[string]any

var faultTitles = map[string]string{play.Crash: "crashes", play.Hang: "hangs", play.Illegal: "illegal", play.Overrun: "lost on time"}

// meanings explains the columns on the page.
var meanings = map[string]string{
	"rank":           tieBreaks,
	"score":          "the share of the points. Any columns of the boards hold the points on each.",
	"95% interval":   "the true share lies in it 19 times out of 20. A repeated game does not narrow it.",
	"results":        "+wins =draws -losses.",
	"pairs":          "the openings that were played with both colours. The interval rests on these; a game without its pair has half the weight.",
	"played out":     "the games that no fault ended.",
	"Elo [95%]":      fmt.Sprintf("the score as a rating difference from the opponents. A perfect score has no finite rating, and is capped at %.0f.", stats.Elo(1)),
	"superiority":    "the likelihood that the true score is above 50%.",
	"rating [95%]":   "Elo fitted to all the games, with a mean of 0. The true rating lies in the interval 19 times out of 20. A lead of 200 wins about three games in four.",
	"among tied":     "the points against entrants with the same score.",
	"SB":             "Sonneborn-Berger: each point, multiplied by the total of the opponent that it came from.",
	"limit":          "the time for a move, as are the mean and the worst.",
	"crashes":        "games lost because the program ended, or would not start, before it had moved.",
	"hangs":          fmt.Sprintf("games lost because no answer came at all, or %d moves in a row were forfeited.", play.MaxForfeitedMoves),
	"illegal":        "games lost by an illegal move, or by an answer that is not a move.",
	"lost on time":   "games lost by one late move, where that costs the game (overrun=game).",
	"late moves":     "moves that took longer than the limit and its margin, whatever they cost.",
	"won by forfeit": "games that the opponent lost by a fault.",
}

func (r Results) row() row {
	cells := row{"results": r, "points": number(r.points()), "games": r.count(), "pairs": stats.Sample(r.Pairs[:]).Size(), "score": "no score"}
	if e := r.Estimate(); r.count() > 0 {
		maps.Copy(cells, row{"score": percent(e.Score), "95% interval": fmt.Sprintf("%.1f to %.1f", 100*e.Low, 100*e.High),
			"score [95%]": e.ScoreText(), "Elo [95%]": e.EloText(), "superiority": percent(e.Superiority)})
	}
	return cells
}

func (r *ranking) row(s *Standing) row {
	cells := s.Results.row()
	maps.Copy(cells, row{
		"name": s.Name, "player": s.Name, "tagline": s.Tagline, "limit": limitText(s.Player),
		"moving first": s.BySide[0], "moving second": s.BySide[1], "played out": s.PlayedOut,
		"late moves": s.Overruns, "won by forfeit": s.ForfeitWins, "among tied": number(s.amongTied), "SB": number(s.sonnebornBerger),
	})
	for fault, title := range faultTitles {
		cells[title] = s.Faults[fault]
	}
	for i, b := range r.boards {
		cells[b.Board] = number(s.byBoard[i].points())
	}
	if s.Turns > 0 {
		cells["mean"], cells["worst"] = timeText(s.Seconds/float64(s.Turns)), timeText(s.WorstSeconds)
	}
	if s.Results.count() > 0 {
		elo, margin := r.ratings.Elo(s.rated)
		rating, low, high := int(math.Round(elo)), int(math.Round(elo-margin)), int(math.Round(elo+margin))
		maps.Copy(cells, row{"rank": s.Rank, "rating": rating, "rating low": low, "rating high": high, "rating [95%]": fmt.Sprintf("%+d [%+d, %+d]", rating, low, high)})
	}
	return cells
}

// cells returns the text under some titles.
func (r row) cells(titles []string, missing string) (cells []string) {
	for _, title := range titles {
		if cells = append(cells, missing); r[title] != nil {
			cells[len(cells)-1] = fmt.Sprint(r[title])
		}
	}
	return cells
}

// table is for the terminal and the page.
type table struct {
	Title string
	Head  []string
	Rows  [][]string
	// Taglines and Faults are by row, if they go under the names.
	Taglines, Faults []string
}

// table has a row for each entrant, and the columns of some titles that commas part.
func (r *ranking) table(title, columns string) table {
	t := table{Title: title, Head: strings.Split(columns, ",")}
	for _, s := range r.best {
		t.Rows = append(t.Rows, r.row(s).cells(t.Head, "-"))
	}
	return t
}

const faultColumns = "crashes,hangs,illegal,lost on time"

// matchTables has the scores in the given columns, the meetings unless there are over so many players, and the conduct.
func (r *ranking) matchTables(columns string, mostHeadToHead int) []table {
	tables := []table{r.table("Scores", columns)}
	if n := len(r.best); n > 2 && n <= mostHeadToHead {
		t := table{Title: "Head to head", Head: []string{"player", "against", "results", "score [95%]", "Elo [95%]", "superiority"}}
		for i, s := range r.best {
			for _, other := range r.best[i+1:] {
				t.Rows = append(t.Rows, append([]string{s.Name, other.Name}, s.Against[other.number].row().cells(t.Head[2:], "-")...))
			}
		}
		tables = append(tables, t)
	}
	return append(tables, r.table("Clock and conduct", "player,limit,mean,worst,late moves,"+faultColumns+",won by forfeit"))
}

// WriteCSV writes the standings in rank order. An entrant with no game has no rank.
func (e *Event) WriteCSV(w io.Writer) error {
	r, columns := e.rank(), "elo,elo low,elo high,"+faultColumns+",late moves,won by forfeit,tagline"
	if e.kind == tournament {
		columns = "rating,rating low,rating high,among tied,sonneborn berger,points " + strings.Join(e.boardNames(), ",points ") + "," + faultColumns + ",late moves,tagline,check"
	}
	columns = "rank,name,points,games,wins,draws,losses,score," + columns
	rows := [][]string{strings.Split(strings.ReplaceAll(columns, " ", "_"), ",")}
	for _, s := range r.best {
		cells, games := r.row(s), s.Results.Games
		maps.Copy(cells, row{"name": asText(s.Name), "tagline": asText(s.Tagline), "check": asText(play.Censor(s.Player)(s.check.Problem)),
			"wins": games[2], "draws": games[1], "losses": games[0], "sonneborn berger": cells["SB"], "score": nil})
		for _, b := range e.boards {
			cells["points "+b.Board] = cells[b.Board]
		}
		if estimate := s.Results.Estimate(); s.Results.count() > 0 {
			elo := func(score float64) string { return fmt.Sprintf("%.1f", stats.Elo(score)) }
			maps.Copy(cells, row{"score": fmt.Sprintf("%.4f", s.Results.score()), "elo": elo(estimate.Score), "elo low": elo(estimate.Low), "elo high": elo(estimate.High)})
		}
		rows = append(rows, cells.cells(strings.Split(columns, ","), ""))
	}
	// Without a byte-order mark, Excel would garble all but ASCII.
	if strings.ContainsFunc(strings.Join(slices.Concat(rows...), ""), func(r rune) bool { return r > unicode.MaxASCII }) {
		rows[0][0] = "\ufeff" + rows[0][0]
	}
	return csv.NewWriter(w).WriteAll(rows)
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

func number(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func limitText(p Player) string {
	switch {
	case p.Time == play.NoLimit:
		return "none"
	case p.Margin > 0:
		return timeText(p.Time.Seconds()) + " + " + timeText(p.Margin.Seconds())
	}
	return timeText(p.Time.Seconds())
}

// timeText keeps three digits however short the time is.
func timeText(seconds float64) string {
	if seconds < 1e-6 {
		return "under 1 µs"
	}
	unit := " s"
	for _, smaller := range []string{" ms", " µs"} {
		if seconds < 1 {
			seconds, unit = 1000*seconds, smaller
		}
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(seconds, 'g', 3, 64), 64)
	return number(rounded) + unit
}
