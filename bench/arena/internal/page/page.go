// Package page writes the report of a match or a tournament as one self-contained HTML page.
package page

import (
	"bufio"
	"embed"
	"fmt"
	"html/template"
	"io"
	"iter"

	"bitply/bench/stats"
	"bitply/hex/review"
)

//go:embed *.html *.css *.js
var files embed.FS

// Report is all that a page says.
type Report struct {
	Title, Verdict string
	Notes          []string
	Tables         []Table
	// Cross has a row and a column for each of Players, and says what CrossKey does.
	Cross    [][]Cell
	CrossKey string
	Rules    []string
	Game     string // "hex" or "dc3"
	Boards   []Board
	Players  []Player // best first
	Games    iter.Seq[Game]
}

// Table has a row for each player, or for each two.
type Table struct {
	Title string
	Head  []string
	Rows  [][]string
	// Names is the column of the players, which lead to their games.
	Names int
	// Taglines, if there are any, go under the names.
	Taglines []string
	Key      []Term
}

// Term explains a column.
type Term struct{ Name, Meaning string }

// Cell is the points of one player against another, and the games that they come from. It is nil if the two have not met.
type Cell *[2]float64

// Board is a size of board.
type Board struct {
	Name  string `json:"name"`
	Start string `json:"start,omitempty"` // Dynamic Connect-3's pieces
}

// Player is a player's card.
type Player struct {
	Name     string `json:"name"`
	Tagline  string `json:"-"`
	Settings string `json:"-"`
	Problem  string `json:"-"`
	Protocol string `json:"proto"`
	// Limit is the seconds beyond which a move is late.
	Limit float64         `json:"limit"`
	Score *stats.Estimate `json:"score,omitempty"`
}

// Game is a game for the list and the replay.
type Game struct {
	Name                          string
	Board, Round, Winner, Opening int
	Players                       [2]int // by side
	Void                          bool   // the winner is broken too, so both lose
	Reason, Fault                 string
	Repeats                       string // the name of a game with the same moves
	Late                          []int  // plies, counted from 0
	Moves                         []string
	Seconds                       []float64 // of the plies after the opening
}

// Write writes the page. The games go one by one, as html/template would hold copies of them all.
func (r Report) Write(w io.Writer) error {
	page, err := template.ParseFS(files, "page.html")
	if err != nil {
		return fmt.Errorf("the page's template is broken: %w", err)
	}
	out := bufio.NewWriter(w)
	if err := page.Execute(out, struct {
		Report
		Style template.CSS
	}{r, template.CSS(review.BoardStyle + read("page.css"))}); err != nil {
		return err
	}
	out.WriteString(`<script type="application/json" id="data">`)
	if err := r.writeData(out); err != nil {
		return err
	}
	fmt.Fprintf(out, "</script>\n<script>\n%s</script>\n</body>\n</html>\n", review.BoardScript+read("common.js", "boards.js", "replay.js", "list.js", "cross.js", "charts.js", "main.js"))
	return out.Flush()
}

func read(names ...string) (text string) {
	for _, name := range names {
		data, _ := files.ReadFile(name) // embedded
		text += string(data)
	}
	return text
}
