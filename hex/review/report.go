package review

import (
	"fmt"
	"regexp"
	"strings"
	"text/tabwriter"

	"bitply/hex/analysis"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// Report is the answer for one position, in the coordinates of its source. It marshals to the
// object that docs/hex.md describes.
type Report struct {
	Coordinates string   `json:"coordinates"`
	Size        string   `json:"size"`
	Turn        string   `json:"turn"`
	Move        string   `json:"move"`
	Result      string   `json:"result"`
	Winner      string   `json:"winner"`
	Score       int      `json:"score"`
	Source      string   `json:"source"`
	Depth       int      `json:"depth"`
	Nodes       uint64   `json:"nodes"`
	Seconds     float64  `json:"seconds"`
	PV          []string `json:"pv"`
	Chance      float64  `json:"chance"`
	Candidates  []Choice `json:"candidates,omitempty"`

	source record.Source
	found  analysis.Result
}

// NewReport describes what the engine found in a source's last position.
func NewReport(source record.Source, found analysis.Result) Report {
	p, coordinates, name := source.Position(), "htp", names
	if source.Request {
		coordinates, name = "tournament", tournamentNames
	}
	r := Report{
		Coordinates: coordinates, Size: p.Size().String(), Turn: p.Turn().String(), Result: "unknown", Score: int(found.Score), Chance: chance(found.Score),
		Source: found.Source, Depth: found.Depth, Nodes: found.Nodes, Seconds: found.Elapsed.Seconds(),
		PV: name(p.Size(), found.PV), Candidates: choices(p.Size(), found.Candidates, name), source: source, found: found,
	}
	if len(r.PV) > 0 {
		r.Move = r.PV[0]
	}
	if found.Score.IsWin() {
		r.Result, r.Winner = "win", p.Turn().String()
	} else if found.Score.IsLoss() {
		r.Result, r.Winner = "loss", p.Turn().Other().String()
	}
	return r
}

func tournamentNames(_ rules.Size, line []rules.Cell) []string {
	words := []string{}
	for _, cell := range line {
		words = append(words, cell.String())
	}
	return words
}

// String draws the board, and gives the answer below it.
func (r Report) String() string {
	p := r.source.Position()
	text := p.String() + "coordinates: HTP, as in HexGui: column letter and row\n"
	if r.source.Request {
		text = record.Request{Position: p, Banned: r.source.Banned}.Board() + "coordinates: the tournament's: x y from the top left; player 1 is black\n"
	}
	evaluation := "unknown"
	if _, over := p.Winner(); over {
		return text + "Game over: " + r.Winner + " has won.\n"
	} else if r.Winner != "" {
		evaluation = r.Winner + " wins"
	} else if r.Source == "search" {
		evaluation = fmt.Sprintf("%s for %s, at depth %d", odds(r.found.Score), r.Turn, r.Depth)
	} else if r.Source == "book" {
		evaluation = fmt.Sprintf("%s for %s", odds(r.found.Score), r.Turn)
	}
	text += fmt.Sprintf("to move:     %s\nevaluation:  %s\n", r.Turn, evaluation)
	if r.Move != "" {
		text += fmt.Sprintf("best move:   %s\nline:        %s\n", r.Move, strings.Join(r.PV, ", "))
	}
	if r.Source == "book" && r.found.Playouts > 0 {
		text += fmt.Sprintf("source:      book, %d playouts\n", r.found.Playouts)
	} else {
		text += fmt.Sprintf("source:      %s, %d nodes in %.3f s\n", r.Source, r.Nodes, r.Seconds)
	}
	if len(r.Candidates) == 0 {
		return text
	}
	return text + "\n" + r.Top()
}

// Top returns the table of the candidates.
func (r Report) Top() string { return candidateTable(" visits", r.found.Candidates, r.Candidates) }

func candidateTable(effort string, list []analysis.Candidate, named []Choice) string {
	rows := "move\tchance\t" + effort + "\tline\n"
	for i, c := range named {
		rows += fmt.Sprintf("%s\t%6s\t%*d\t%s\n", c.Move, odds(list[i].Score), len(effort), c.Visits, strings.Join(c.PV, ", "))
	}
	return table(rows)
}

// table lines up columns that tabs part.
func table(rows string) string {
	var out strings.Builder
	columns := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprint(columns, rows)
	columns.Flush()
	return regexp.MustCompile(` +\n`).ReplaceAllString(out.String(), "\n")
}
