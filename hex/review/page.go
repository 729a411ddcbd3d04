package review

import (
	_ "embed"
	"encoding/json"
	"html"
	"strings"

	"bitply/hex/boardview"
	"bitply/hex/rules"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// IsPage reports whether a text is the page of some review.
func IsPage(text string) bool {
	opening, _, _ := strings.Cut(pageHTML, "<title>")
	return strings.HasPrefix(text, opening)
}

type boardJSON struct {
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Black  []string `json:"black"`
	White  []string `json:"white"`
}

func boardOf(p rules.Position) boardJSON {
	stones := [2][]string{{}, {}}
	for player := range rules.Player(2) {
		for cell := range p.Stones(player).All() {
			stones[player] = append(stones[player], p.Size().Name(cell))
		}
	}
	return boardJSON{p.Size().Width(), p.Size().Height(), stones[rules.Black], stones[rules.White]}
}

// Page returns the review as one self-contained HTML page.
func (r *Review) Page() (string, error) {
	type pageMove struct {
		moveJSON
		Side   string    `json:"side"`
		Chosen bool      `json:"chosen"`
		Board  boardJSON `json:"board"` // before the move
	}
	moves := []pageMove{}
	for _, v := range r.moves {
		moves = append(moves, pageMove{v.json(), v.side.String(), v.chosen, boardOf(v.position)})
	}
	// Marshal escapes whatever could end a script.
	data, err := json.Marshal(map[string]any{"summary": r.summary(), "moves": moves, "thresholds": thresholds[inaccuracy:]})
	// A template would bring reflection into the tournament agent, which starts for every move.
	return strings.NewReplacer(
		"{{title}}", html.EscapeString(r.heading()),
		"{{style}}", boardview.Style()+pageStyle,
		"{{script}}", "const review = "+string(data)+";\n"+boardview.Script()+pageScript,
	).Replace(pageHTML), err
}
