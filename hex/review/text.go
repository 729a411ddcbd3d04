package review

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"bitply/hex/record"
	"bitply/hex/rules"
)

// shownLine is the most moves of a line that a table or a variation has.
const shownLine = 8

func shorten(line []rules.Cell) []rules.Cell { return line[:min(len(line), shownLine)] }

func title(player rules.Player) string { return [...]string{"Black", "White"}[player] }

// player names a side on one line, without anything that a terminal would obey.
func (r *Review) player(side rules.Player) string {
	name := strings.Map(func(c rune) rune {
		if unicode.IsGraphic(c) {
			return c
		}
		return unicode.ReplacementChar
	}, strings.Join(strings.Fields(r.game.Players[side]), " "))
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

func (r *Review) tally(side rules.Player) string {
	var counts [blunder + 1]int
	worst, most := "", 0
	for _, v := range r.moves {
		if v.side == side && v.mark != unmarked {
			if counts[v.mark]++; v.drop() >= most {
				worst, most = fmt.Sprintf(" The worst is move %d, %s.", v.number, v.name()), v.drop()
			}
		}
	}
	count := func(m mark) string {
		if counts[m] == 1 {
			return "1 " + m.String()
		}
		return fmt.Sprint(counts[m], " ", marks[m].plural)
	}
	return fmt.Sprintf("%s: %s, %s, %s.", title(side), count(blunder), count(mistake), count(inaccuracy)) + worst
}

// outcome says who won, and where the game was lost.
func (r *Review) outcome() string {
	winner, known := r.game.Result()
	if !known {
		return "The game is unfinished."
	}
	text := title(winner) + " won."
	for _, v := range slices.Backward(r.moves) {
		if v.Kind == record.Forfeit && v.side != winner {
			if text = title(winner) + " won by forfeit."; percent(v.before) > 50 {
				return fmt.Sprintf("%s %s was still ahead.", text, title(v.side))
			}
		} else if v.side != winner && percent(v.before) > 50 {
			if percent(v.after) > 50 && v.number+2 > r.game.Len() {
				return fmt.Sprintf("%s %s was still ahead after move %d.", text, title(v.side), v.number)
			}
			return fmt.Sprintf("%s %s was last ahead at move %d, %s.", text, title(v.side), v.number, v.name())
		}
	}
	return text
}

// summary is a few sentences on the whole game. They hold none of the record's own text.
func (r *Review) summary() []string {
	lines := []string{r.outcome(), r.tally(rules.Black), r.tally(rules.White)}
	if r.running {
		return []string{"The review is not finished, so its marks may change."}
	} else if r.Unreviewed() > 0 {
		return append(lines, fmt.Sprintf("The review was stopped, and lacks the moves up to %d.", r.Unreviewed()))
	} else if r.stopped {
		return append(lines, "The review was stopped before its second look at the marks.")
	}
	if !r.swap && r.game.PositionAt(0).Blank() {
		return append(lines, "The game is judged without the swap rule. If it had that rule, give -swap.")
	}
	return lines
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
	return fmt.Sprintf("%s\n%s\n\n%s\n%s\n", r.heading(), legend, table(rows), strings.Join(r.summary(), "\n"))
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

// MarshalJSON writes the object that docs/review.md describes.
func (r *Review) MarshalJSON() ([]byte, error) {
	winner := ""
	if side, known := r.game.Result(); known {
		winner = side.String()
	}
	return json.Marshal(struct {
		Size     string     `json:"size"`
		Black    string     `json:"black"`
		White    string     `json:"white"`
		Winner   string     `json:"winner"`
		Swap     bool       `json:"swap"`
		Complete bool       `json:"complete"`
		Moves    []moveJSON `json:"moves"`
		Summary  []string   `json:"summary"`
	}{r.game.PositionAt(0).Size().String(), r.game.Players[rules.Black], r.game.Players[rules.White], winner, r.swap, !r.stopped, r.Moves(), r.summary()})
}
