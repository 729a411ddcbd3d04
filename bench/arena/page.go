package arena

import (
	"bufio"
	"embed"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"bitply/bench/arena/internal/play"
	"bitply/bench/stats"
	"bitply/bitboard/view"
)

//go:embed page
var pageFiles embed.FS

// maxHeadToHead is the most players of a match whose every meeting gets a row on the page.
const maxHeadToHead = 8

// card is an entrant as the page's template and its script show it.
type card struct {
	Name     string `json:"name"`
	Tagline  string `json:"-"`
	Settings string `json:"-"`
	Problem  string `json:"-"`
	Protocol string `json:"proto"`
	// Limit is the seconds beyond which a move is late.
	Limit float64         `json:"limit"`
	Score *stats.Estimate `json:"score,omitempty"`
}

// WritePage writes the event as one self-contained HTML page.
func (e *Event) WritePage(w io.Writer) error {
	r := e.rank()
	cards, cross := r.cards()
	out := bufio.NewWriter(w)
	err := template.Must(template.New("page").Parse(view.Read(pageFiles, "page/page.html"))).Execute(out, map[string]any{
		"Title": r.title(), "Verdict": r.verdict() + r.testVerdict(), "Notes": r.notes(), "Tables": r.pageTables(), "Meanings": meanings,
		"Cross": cross != nil, "Game": e.boards[0].Game, "Players": cards, "Rules": e.boards[0].rulesText(),
		"Style": template.CSS(view.Style() + view.Read(pageFiles, "page/page.css")),
	})
	if err != nil {
		return err
	}
	var boards []map[string]string
	for i, b := range e.boards {
		boards = append(boards, map[string]string{"name": b.Board})
		if rules, ok := b.rules.(play.DC3); ok {
			boards[i]["start"] = rules.Board.Start().Compact()
		}
	}
	// The games go one by one, as html/template would hold copies of them all.
	out.WriteString(`<script type="application/json" id="data">{"games":[`)
	texts := r.writeGames(out)
	rest, err := json.Marshal(map[string]any{"game": e.boards[0].Game, "boards": boards, "players": cards, "cross": cross, "texts": texts})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "],%s</script>\n<script>\n%s</script>\n</body>\n</html>\n", rest[1:], view.Script(pageFiles, "page/main.js"))
	return out.Flush()
}

func (r *ranking) pageTables() []table {
	if r.kind == match {
		return r.matchTables("player,score,95% interval,results,pairs,played out,Elo [95%],superiority,moving first,moving second", maxHeadToHead)
	}
	t := r.table("Standings", "rank,name,points,games,score,rating [95%],"+strings.Join(r.boardNames(), ",")+",among tied,SB,"+faultColumns+",late moves")
	for _, s := range r.best {
		t.Taglines, t.Faults = append(t.Taglines, s.Tagline), append(t.Faults, r.faultNote(s))
	}
	return []table{t}
}

// faultNote repeats the last columns, which a narrow window hides.
func (r *ranking) faultNote(s *Standing) string {
	var notes []string
	cells := r.row(s)
	for title := range strings.SplitSeq(faultColumns+",late moves", ",") {
		if count := fmt.Sprint(cells[title]); count != "0" {
			notes = append(notes, title+": "+count)
		}
	}
	return strings.Join(notes, ", ")
}

// cards also returns the cross table, unless the event is a match of two. A cell has the
// points of one entrant against another and the number of their games, or is nil.
func (r *ranking) cards() (cards []card, cross [][][]float64) {
	for _, s := range r.best {
		c := card{Name: s.Name, Tagline: s.Tagline, Settings: play.PublicWords(s.Player), Protocol: s.Kind, Limit: s.Limit().Seconds()}
		if s.check.Problem != "" {
			c.Problem = "The check before the games found this:\n" + play.Censor(s.Player)(s.check.Problem) + "\n" + s.check.Advice
		}
		if s.Results.count() > 0 {
			c.Score = new(s.Results.Estimate())
		}
		cells := make([][]float64, len(r.best))
		for i, other := range r.best {
			if against := s.Against[other.number]; against.count() > 0 {
				cells[i] = []float64{against.points(), float64(against.count())}
			}
		}
		if cards = append(cards, c); r.kind == tournament || len(r.best) > 2 {
			cross = append(cross, cells)
		}
	}
	return cards, cross
}

// testVerdict puts the SPRT in words.
func (r *ranking) testVerdict() string {
	t := r.test
	if t.SPRT == nil {
		return ""
	}
	meaning := map[string]string{"": "It has not decided", "H0": "It accepted H0", "H1": "It accepted H1"}[t.verdict]
	return fmt.Sprintf(" The sequential test (SPRT) chooses between H0, that %s is %+g Elo against %s, and H1, that it is %+g Elo. %s. "+
		"It stops when its log-likelihood ratio (LLR) leaves the bounds, and wrongly accepts H1 at most %g%% of the time, and H0 at most %g%%.",
		r.standings[0].Name, t.Elo0, r.standings[1].Name, t.Elo1, meaning, 100*t.Alpha, 100*t.Beta)
}

// rulesText says what was played.
func (b board) rulesText() []string {
	start := "the start position"
	if len(b.Openings) > 0 {
		start = fmt.Sprintf("the next of %d given openings", len(b.Openings))
	} else if b.OpeningPlies > 0 {
		start = fmt.Sprintf("an opening of %d random moves (seed %d)", b.OpeningPlies, b.Seed)
	}
	_, game := b.rules.Describe()
	return []string{game, "In each round every two players play a pair of games from " + start + ", and each moves first in one.",
		"A player has st= for a move, and timemargin= beyond that. A late move is forfeited with overrun=move, loses the game with overrun=game, and is only counted with overrun=record.",
		tieBreaks}
}

// writeGames writes what common.js reads, and returns the texts that it has numbered. A class has millions
// of moves, and a page opens in proportion to its size, so each game is a row, with its moves and times
// packed as varints. encoding/json turns those into base64, and escapes what could end a script.
func (r *ranking) writeGames(out *bufio.Writer) (texts []string) {
	numbers := map[string]uint64{}
	numbered := func(text string) uint64 {
		if _, known := numbers[text]; !known {
			numbers[text], texts = uint64(len(texts)), append(texts, text)
		}
		return numbers[text]
	}
	encoder, comma, moves, times := json.NewEncoder(out), "", []byte{}, []byte{}
	for g, reason := range r.withPublicReasons {
		moves, times = moves[:0], times[:0]
		for _, move := range g.Moves {
			moves = binary.AppendUvarint(moves, numbered(move))
		}
		for _, seconds := range g.Seconds {
			times = binary.AppendUvarint(times, threeDigits(seconds))
		}
		players, repeats := [2]*Standing{r.standings[g.players[0]], r.standings[g.players[1]]}, ""
		if g.repeats != nil {
			repeats = r.nameOf(g.repeats)
		}
		cards := [2]int{slices.Index(r.best, players[0]), slices.Index(r.best, players[1])}
		fields := []any{r.nameOf(g.Game), g.board, g.round + 1, cards, g.Winner, numbered(reason), g.Opening, moves, times}
		if late := latePlies(g.Game, players); g.Fault != "" || repeats != "" || late != nil {
			fields = append(fields, g.Fault, repeats, late, g.void)
		}
		out.WriteString(comma)
		_, comma = encoder.Encode(fields), "," // out keeps an error until Flush
	}
	return texts
}

// latePlies returns the turns that the referee counted as late. A last turn that
// ended in a crash or a hang may be over the limit, and yet not one of them.
func latePlies(g *Game, players [2]*Standing) (plies []int) {
	left := g.Overruns
	for turn, seconds := range g.Seconds {
		if side := (g.Opening + turn) % 2; left[side] > 0 && seconds >= float64(players[side].Limit().Microseconds())/1e6 {
			left[side]--
			plies = append(plies, g.Opening+turn)
		}
	}
	return plies
}

// threeDigits gives a time of D times ten to the power P microseconds, with D under 1000, as 1000 P + D.
func threeDigits(seconds float64) uint64 {
	digits, power := min(max(seconds, 0), 1e9)*1e6, uint64(0)
	for ; digits >= 999.5; power++ {
		digits /= 10
	}
	return 1000*power + uint64(digits+0.5)
}
