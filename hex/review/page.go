package review

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"maps"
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

// gameOnPage returns a page's title and its moves by number, without the verdicts. Any other text has no moves.
func gameOnPage(text string) (title string, moves map[int]string) {
	opening, _, _ := strings.Cut(pageHTML, "{{title}}")
	text, isPage := strings.CutPrefix(text, opening)
	title, text, _ = strings.Cut(text, "</title>")
	_, text, _ = strings.Cut(text, dataOpening)
	var data struct{ Moves []pageMove }
	if moves = map[int]string{}; isPage && json.NewDecoder(strings.NewReader(text)).Decode(&data) == nil {
		for _, m := range data.Moves {
			moves[m.Number] = fmt.Sprint(m.Player, " ", m.Move, m.Board)
		}
	}
	return title, moves
}

// Continues reports whether a finished review's page has the same players as an old page, and all its moves.
func (r *Review) Continues(old, page string) bool {
	oldTitle, oldMoves := gameOnPage(old)
	title, moves := gameOnPage(page)
	maps.DeleteFunc(moves, func(number int, _ string) bool { return oldMoves[number] == "" })
	return !r.stopped && len(oldMoves) > 0 && oldTitle == title && maps.Equal(oldMoves, moves)
}

type pageMove struct {
	moveJSON
	Side   string         `json:"side"`
	Chosen bool           `json:"chosen"`
	Board  map[string]any `json:"board"` // before the move
}

func boardOf(p rules.Position) map[string]any {
	board := map[string]any{"width": p.Size().Width(), "height": p.Size().Height()}
	for player := range rules.Player(2) {
		board[player.String()] = names(p.Size(), slices.Collect(p.Stones(player).All()))
	}
	return board
}

// Page returns the review as one self-contained HTML page.
func (r *Review) Page() (string, error) {
	moves := []pageMove{}
	for _, v := range r.moves {
		moves = append(moves, pageMove{v.json(), v.side.String(), v.chosen, boardOf(v.position)})
	}
	thresholds := []int{marks[inaccuracy].threshold, marks[mistake].threshold, marks[blunder].threshold}
	// Marshal escapes whatever could end a script.
	data, err := json.Marshal(map[string]any{"summary": r.summary(), "moves": moves, "thresholds": thresholds})
	// A template would bring reflection into the tournament agent, which starts for every move.
	return strings.NewReplacer(
		"{{title}}", html.EscapeString(r.heading()),
		"{{style}}", BoardStyle+pageStyle,
		"{{script}}", dataOpening+string(data)+";\n"+BoardScript+pageScript,
	).Replace(pageHTML), err
}
