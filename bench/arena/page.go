package arena

import (
	"embed"
	"fmt"
	"html/template"
	"io"

	"bitply/bench/stats"
	"bitply/dc3"
)

//go:embed page
var pageFiles embed.FS

// pageData is what the page's script draws from.
type pageData struct {
	Game       string       `json:"game"`
	Board      string       `json:"board"`
	Start      string       `json:"start,omitempty"`
	Players    []pagePlayer `json:"players"`
	Games      []Game       `json:"games"`
	Duplicates map[int]int  `json:"duplicates"`
}

type pagePlayer struct {
	Name     string         `json:"name"`
	Tagline  string         `json:"tagline"`
	Estimate stats.Estimate `json:"estimate"`
	Limit    float64        `json:"limit"`
	Seconds  []float64      `json:"seconds"`
}

// WritePage writes the match as one self-contained HTML page.
func (m *Match) WritePage(w io.Writer) error {
	data := pageData{Game: m.Settings.Game, Board: m.Settings.Board, Games: append([]Game{}, m.Games...), Duplicates: m.Duplicates()}
	if board, err := dc3.ParseBoard(data.Board); data.Game == "dc3" && err == nil {
		data.Start = board.Start().Compact()
	}
	for _, s := range m.Standings() {
		data.Players = append(data.Players, pagePlayer{s.Player.Name, s.Tagline, s.Results.Estimate(), s.Player.Time.Seconds(), append([]float64{}, s.Seconds...)})
	}
	page, err := template.ParseFS(pageFiles, "page/page.html")
	if err != nil {
		return fmt.Errorf("the page's template is broken: %w", err)
	}
	style, _ := pageFiles.ReadFile("page/page.css")
	script, _ := pageFiles.ReadFile("page/page.js")
	return page.Execute(w, map[string]any{
		"Title": m.title(), "Sheets": m.sheets(), "Notes": m.notes(), "Data": data,
		"Style": template.CSS(style), "Script": template.JS(script),
	})
}
