package review

import (
	"encoding/json"
	"fmt"
	"strings"

	"bitply/dc3"
	"bitply/dc3/engine"
)

// Name returns the move, or "resign".
func (m Move) Name() string {
	if m.Move == (dc3.Move{}) {
		return "resign"
	}
	return m.Move.String()
}

// Comment says what a mistake threw away, and what was better. It is empty for any other move.
func (m Move) Comment() string {
	if !m.Mistake() {
		return ""
	}
	return fmt.Sprintf("throws away a %s; %v %ss", m.Before.Word(), m.Better[0], m.Before.Word())
}

// Summary says in a sentence or two where the game was decided.
func (r *Review) Summary() string {
	mistakes := 0
	for _, m := range r.Moves {
		if m.Mistake() {
			mistakes++
		}
	}
	var text string
	if m, found := r.Deciding(); found {
		text = fmt.Sprintf("Move %d decided the game: %v's %s %s.", m.Number, m.Player, m.Name(), m.Comment())
	} else if mistakes > 0 {
		text = "The last marked move may not be the one that decided the game."
	} else if r.Unjudged() > 0 {
		text = "No move is proved to throw away a win or a draw."
	} else {
		text = "No move threw away a win or a draw."
	}
	if r.Unjudged() > 0 && !r.Stopped {
		text += fmt.Sprintf(" The search left %d of the %d moves unjudged; a tablebase judges more.", r.Unjudged(), len(r.Moves))
	}
	return text
}

func brief(v engine.Verdict) string {
	if !v.Known() {
		return v.Word() // a guess judges nothing
	}
	return v.String()
}

func (r *Review) String() string {
	var out strings.Builder
	if r.Stopped {
		fmt.Fprintf(&out, "The review was stopped, with %d of the %d moves unjudged.\n", r.Unjudged(), len(r.Moves))
	}
	for color, name := range r.Log.Players {
		if name != "" {
			fmt.Fprintf(&out, "%v: %q\n", dc3.Color(color), name)
		}
	}
	out.WriteString("move               its player's result\n")
	p, details := r.Log.Start, new(strings.Builder)
	for _, m := range r.Moves {
		result := brief(m.After)
		if m.Move == (dc3.Move{}) {
			result = "loss"
		}
		line := fmt.Sprintf("%4d %v %-6s  %-25s", m.Number, m.Player, m.Name(), result)
		if m.Mistake() {
			line += "?? " + m.Comment()
			fmt.Fprintf(details, "\nBefore move %d, %v has a %v:\n%vbetter: %s\nplayed: %s\n", m.Number, m.Player, m.Before, p,
				dc3.JoinMoves(m.Better), strings.TrimSpace(m.Name()+" "+dc3.JoinMoves(m.Punishment)))
		}
		if fmt.Fprintln(&out, strings.TrimRight(line, " ")); m.Move != (dc3.Move{}) {
			p = p.After(m.Move)
		}
	}
	return out.String() + details.String() + "\n" + r.Summary() + "\n"
}

// MarshalJSON writes the object that "dc3 review -json" prints.
func (r *Review) MarshalJSON() ([]byte, error) {
	verdict := func(v engine.Verdict) any {
		return map[string]any{"result": v.Word(), "plies": v.Score.Plies(), "exact": v.Exact}
	}
	var moves []any
	for _, m := range r.Moves {
		moves = append(moves, map[string]any{
			"number": m.Number, "player": m.Player.String(), "move": m.Name(), "before": verdict(m.Before), "after": verdict(m.After),
			"mistake": m.Mistake(), "better": append([]dc3.Move{}, m.Better...), "punishment": append([]dc3.Move{}, m.Punishment...),
		})
	}
	deciding, _ := r.Deciding()
	return json.Marshal(map[string]any{
		"board": r.Log.Start.Board().String(), "white": r.Log.Players[dc3.White], "black": r.Log.Players[dc3.Black],
		"moves": moves, "deciding": deciding.Number, "unjudged": r.Unjudged(), "stopped": r.Stopped, "summary": r.Summary(),
	})
}
