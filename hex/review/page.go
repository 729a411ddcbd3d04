package review

import (
	"embed"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"

	"bitply/bitboard/view"
	"bitply/hex/rules"
)

//go:embed page
var pageFiles embed.FS

const dataOpening = "const review = "

// gameOnPage returns a page's title and its moves by number, without the verdicts. Any other text has no moves.
func gameOnPage(text string) (title string, moves map[int]string) {
	opening, _, _ := strings.Cut(view.Read(pageFiles, "page/page.html"), "{{title}}")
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
	Board map[string]any `json:"board"` // before the move
}

func boardOf(p rules.Position) map[string]any {
	board := map[string]any{"width": p.Size().Width(), "height": p.Size().Height()}
	for player := range rules.Player(2) {
		board[player.String()] = names(p.Size(), slices.Collect(p.Stones(player).All()))
	}
	return board
}

// Thresholds returns the percentage points that an inaccuracy, a mistake and a blunder lose.
func Thresholds() []int {
	return []int{marks[inaccuracy].threshold, marks[mistake].threshold, marks[blunder].threshold}
}

// Page returns the review as one self-contained HTML page.
func (r *Review) Page() (string, error) {
	moves := []pageMove{}
	for _, v := range r.moves {
		moves = append(moves, pageMove{v.json(), boardOf(v.position)})
	}
	// Marshal escapes whatever could end a script.
	data, err := json.Marshal(map[string]any{"summary": r.summary(), "moves": moves, "thresholds": Thresholds()})
	// A template would bring reflection into the tournament agent, which starts for every move.
	return strings.NewReplacer(
		"{{title}}", html.EscapeString(r.heading()),
		"{{style}}", view.Style()+view.Read(pageFiles, "page/page.css"),
		"{{script}}", dataOpening+string(data)+";\n"+view.Script(pageFiles, "page/page.js"),
	).Replace(view.Read(pageFiles, "page/page.html")), err
}
