package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"bitply/cmd/internal/cli"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/review"
	"bitply/hex/rules"
	"bitply/search"
)

// report is what analyze and solve print, in the coordinates of their input.
type report struct {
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

	Candidates []review.Choice `json:"candidates,omitempty"` // only with -top
}

// lineNames writes a line in the coordinates of the input.
func lineNames(d record.Source, line []rules.Cell) []string {
	names := review.Names(d.Position().Size(), line)
	if d.Request {
		for i, cell := range line {
			names[i] = cell.String()
		}
	}
	return names
}

func show(d record.Source, a analysis.Result, asJSON bool) error {
	p := d.Position()
	r := report{"htp", p.Size().String(), p.Turn().String(), "", "unknown", "", int(a.Score), a.Source, a.Depth, a.Nodes, a.Elapsed.Seconds(), lineNames(d, a.PV), nil}
	board, legend := p.String(), "HTP, as in HexGui: column letter and row"
	if d.Request {
		r.Coordinates, legend = "tournament", "the tournament's: x y from the top left; player 1 is black"
		board = record.Request{Position: p, Banned: d.Banned}.Board()
	}
	if len(r.PV) > 0 {
		r.Move = r.PV[0]
	}
	for _, c := range a.Candidates {
		line := lineNames(d, c.PV)
		r.Candidates = append(r.Candidates, review.Choice{Move: line[0], Chance: review.Chance(c.Score), Visits: c.Visits, PV: line})
	}
	if a.Score.IsWin() {
		r.Result, r.Winner = "win", p.Turn().String()
	} else if a.Score.IsLoss() {
		r.Result, r.Winner = "loss", p.Turn().Other().String()
	}
	if asJSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	fmt.Printf("%scoordinates: %s\n", board, legend)
	if _, over := p.Winner(); over {
		fmt.Printf("Game over: %s has won.\n", r.Winner)
		return nil
	}
	evaluation := r.Winner + " wins"
	if r.Winner == "" && a.Source == "search" {
		evaluation = fmt.Sprintf("%v for %s, at depth %d", a.Score, r.Turn, a.Depth)
	} else if r.Winner == "" {
		evaluation = "unknown"
	}
	fmt.Printf("to move:     %s\nevaluation:  %s\n", r.Turn, evaluation)
	if r.Move != "" {
		fmt.Printf("best move:   %s\nline:        %s\n", r.Move, strings.Join(r.PV, ", "))
	}
	fmt.Printf("source:      %s, %d nodes in %.3f s\n", r.Source, r.Nodes, r.Seconds)
	if len(r.Candidates) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\nmove\tchance\t visits\tline\n")
	for i, c := range r.Candidates {
		fmt.Fprintf(table, "%s\t%6s\t%7d\t%s\n", c.Move, review.Odds(a.Candidates[i].Score), c.Visits, strings.Join(c.PV, ", "))
	}
	return table.Flush()
}

// examine declares the flags that analyze and solve share, parses, and
// prints what think makes of the operand.
func examine(flags *cli.Flags, options *engine.Options, think func(*engine.Engine, record.Source) (analysis.Result, error)) error {
	read, asJSON := documentFlags(flags), flags.Bool("json", "print one JSON object")
	d, err := read(flags.Parse())
	if err != nil {
		return err
	}
	e, err := newEngine(*options)
	if err != nil {
		return err
	}
	result, err := think(e, d)
	if err != nil {
		return err
	}
	return show(d, result, *asJSON)
}

const documentDetails = `The position is in an SGF file, a tournament request, a list of moves, or a hexworld or trmph
link; "-" is standard input. Cells are named as the input names them.`

var analyzeCommand = cli.Command{
	Name: "analyze", Operands: "FILE | LINK",
	Summary:  "Show a position's best move, evaluation and expected line.",
	Details:  documentDetails,
	Examples: []string{"hex analyze -move 12 -top 5 game.sgf", "hex analyze -swap '#11,c2'", "hex analyze -json -time 10s request.txt", "hex analyze 'https://hexworld.org/board/#11r9c1,b4:sh4g8'"},
	Run:      runAnalyze,
}

func runAnalyze(flags *cli.Flags) error {
	options, limits := engine.Options{NoBook: true}, analysis.Limits{Exhaustive: true}
	engineFlags(flags, &options, &limits.Playouts)
	cli.Var(flags, &limits.Time, "time", "3s", "the `time` to think; with -depth or -playouts, the default is no limit", cli.PositiveDuration)
	cli.Var(flags, &limits.Depth, "depth", "", "search by alpha-beta to depth `N`: that many forced moves, or fewer doubtful ones", cli.Between(1, search.MaxPly))
	cli.Var(flags, &limits.Candidates, "top", "", "also list the best `N` moves, each with its chance, visits and line", cli.Between(1, rules.MaxSide*rules.MaxSide))
	swap := flags.Bool("swap", "judge the first two moves by the swap rule")
	return examine(flags, &options, func(e *engine.Engine, d record.Source) (r analysis.Result, err error) {
		if limits.Candidates > 0 && (options.AlphaBeta || limits.Depth > 0) {
			return r, cli.BadInputf("-top needs the best-first search: leave out -depth and -search alphabeta")
		}
		if *swap && d.Request {
			return r, cli.BadInputf("-swap does not apply to a request: the tournament has no swap rule")
		}
		if limits.Banned = d.Banned; (limits.Depth > 0 || limits.Playouts > 0) && !flags.IsSet("time") {
			limits.Time = 0
		}
		return review.Analyze(cli.Interruptible(), e, d.Game, limits, *swap), nil
	})
}
