package review

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"bitply/hex/rules"
)

// shownLine is the most moves of a line that a table or a variation has.
const shownLine = 8

func shorten(line []rules.Cell) []rules.Cell { return line[:min(len(line), shownLine)] }

func title(player rules.Player) string { return [...]string{"Black", "White"}[player] }

// plain puts a record's text on one line, without anything that a terminal would obey.
func plain(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsGraphic(c) {
			return c
		}
		return unicode.ReplacementChar
	}, strings.Join(strings.Fields(text), " "))
}

func (r *Review) player(side rules.Player) string {
	name := plain(r.game.Players[side])
	if name == "" {
		return title(side)
	}
	return fmt.Sprintf("%s (%s)", title(side), name)
}

func (r *Review) heading() string {
	return fmt.Sprintf("%s against %s on %v", r.player(rules.Black), r.player(rules.White), r.game.PositionAt(0).Size())
}

func (v *verdict) label() string {
	if v.mark != unmarked && v.proved() {
		return "proved " + v.mark.String()
	}
	return v.mark.String()
}

// String returns a table of the moves, and a summary.
func (r *Review) String() string {
	rows := "move\tplayer\tplayed\tbefore\tafter\tmark\tbetter\n"
	for _, v := range r.moves {
		var better []string
		if v.better {
			if better = names(v.position.Size(), shorten(v.others[0].PV)); v.mark == unmarked {
				better = better[:1]
			}
		}
		rows += fmt.Sprintf("%4d\t%v\t%s\t%6s\t%5s\t%s\t%s\n", v.number, v.Player, v.name(), odds(v.before), odds(v.after), v.label(), strings.Join(better, " "))
	}
	const legend = "Chances of winning are for the player who moves. A win or a loss is proved."
	lines := slices.Concat(r.warning(), []string{r.heading(), legend, "", table(rows)}, r.findings())
	return strings.Join(lines, "\n") + "\n"
}

// Move is the verdict on one move, as docs/review.md describes it.
type Move = moveJSON

type moveJSON struct {
	Number     int      `json:"number"`
	Player     string   `json:"player"`
	Move       string   `json:"move"`
	Before     float64  `json:"before"`
	After      float64  `json:"after"`
	Mark       string   `json:"mark"`
	Proved     bool     `json:"proved"`
	Better     string   `json:"better"`
	Line       []string `json:"line"`
	Reply      []string `json:"reply"`
	Candidates []Choice `json:"candidates"`
	Side       string   `json:"side"`
	Chosen     bool     `json:"chosen"`
}

func (v *verdict) json() moveJSON {
	m := moveJSON{
		Number: v.number, Player: v.Player.String(), Move: v.name(), Before: chance(v.before), After: chance(v.after),
		Mark: v.mark.String(), Proved: v.proved(), Line: []string{}, Side: v.side.String(), Chosen: v.chosen,
		Reply: names(played(v.position, v.Ply).Size(), v.reply), Candidates: Choices(v.position.Size(), v.others),
	}
	if v.better {
		m.Better, m.Line = m.Candidates[0].Move, m.Candidates[0].PV
	}
	return m
}

// Moves returns the verdicts in order. They start after the Unreviewed moves.
func (r *Review) Moves() []Move {
	moves := []Move{}
	for _, v := range r.moves {
		moves = append(moves, v.json())
	}
	return moves
}

type reviewJSON struct {
	Size     string   `json:"size"`
	Black    string   `json:"black"`
	White    string   `json:"white"`
	Winner   string   `json:"winner"`
	Swap     bool     `json:"swap"`
	Complete bool     `json:"complete"`
	Moves    []Move   `json:"moves"`
	Decisive int      `json:"decisive"`
	Summary  []string `json:"summary"`
}

func (r *Review) json() reviewJSON {
	winner := ""
	if side, known := r.game.Result(); known {
		winner = side.String()
	}
	return reviewJSON{
		r.game.PositionAt(0).Size().String(), r.game.Players[rules.Black], r.game.Players[rules.White], winner, r.swap, !r.stopped,
		r.Moves(), r.Decisive(), r.summary(),
	}
}

// MarshalJSON writes the object that docs/review.md describes.
func (r *Review) MarshalJSON() ([]byte, error) { return json.Marshal(r.json()) }
