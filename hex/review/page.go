package review

import (
	_ "embed"
	"encoding/json"
	"html"
	"reflect"
	"slices"
	"strings"

	"bitply/hex/rules"
)

var (
	// BoardScript defines the class HexBoard, which draws a board in a web page, and describes
	// its use. It is safe to put inside a script element.
	//go:embed page/board.js
	BoardScript string
	// BoardStyle is the CSS that BoardScript's drawing needs.
	//go:embed page/board.css
	BoardStyle string

	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

const dataOpening = "const review = "

// gameOnPage returns a page's title and moves, without the verdicts. It fails for any other text.
func gameOnPage(text string) (title string, moves []pageGameMove, ok bool) {
	opening, _, _ := strings.Cut(pageHTML, "{{title}}")
	text, isPage := strings.CutPrefix(text, opening)
	title, text, _ = strings.Cut(text, "</title>")
	_, text, _ = strings.Cut(text, dataOpening)
	var data struct{ Moves []pageGameMove }
	err := json.NewDecoder(strings.NewReader(text)).Decode(&data)
	return title, data.Moves, isPage && err == nil && len(data.Moves) > 0
}

type pageGameMove struct {
	Number       int
	Player, Move string
	Board        json.RawMessage
}

// ContinuesPage reports whether a finished review's page has the same players as an old page, and all its moves.
func ContinuesPage(old, page string) bool {
	oldTitle, oldMoves, ok := gameOnPage(old)
	title, moves, _ := gameOnPage(page)
	return ok && oldTitle == title && !slices.ContainsFunc(oldMoves, func(m pageGameMove) bool {
		return m.Number < 1 || m.Number > len(moves) || !reflect.DeepEqual(m, moves[m.Number-1])
	})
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
		"{{style}}", BoardStyle+pageStyle,
		"{{script}}", dataOpening+string(data)+";\n"+BoardScript+pageScript,
	).Replace(pageHTML), err
}
