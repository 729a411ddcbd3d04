package engine

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"bitply/dc3"
	"bitply/dc3/internal/tree"
	"bitply/search"
)

// Verdict is what is known of a position, for the side to move.
type Verdict struct {
	// Score, if proved, is true, but the end may come sooner unless Exact.
	Score search.Score
	// Exact says that Score is the result under best play; only then is 0 a draw.
	Exact bool
}

// Result returns "win", "loss", "draw" or "unknown".
func (v Verdict) Result() string {
	switch {
	case v.Score.IsWin():
		return "win"
	case v.Score.IsLoss():
		return "loss"
	case v.Exact:
		return "draw"
	}
	return "unknown"
}

func (v Verdict) String() string {
	switch {
	case !v.Score.Proved() && v.Exact:
		return "draw"
	case !v.Score.Proved():
		return fmt.Sprintf("unknown (score %v)", v.Score)
	case !v.Exact:
		return fmt.Sprintf("%s in at most %d plies", v.Result(), v.Score.Plies())
	case v.Score.Plies() == 1:
		return v.Result() + " in 1 ply"
	}
	return fmt.Sprintf("%s in %d plies", v.Result(), v.Score.Plies())
}

// MoveVerdict is what a move leads to, for the side that makes it.
type MoveVerdict struct {
	Move dc3.Move
	Verdict
}

// Analysis is the engine's answer for a position.
type Analysis struct {
	Verdict
	Move          dc3.Move // zero if the game is over
	PV            []dc3.Move
	Depth         int
	Nodes         uint64
	Elapsed       time.Duration
	FromTablebase bool
	Moves         []MoveVerdict // left for the caller to fill from JudgeMoves
}

func finished(outcome dc3.Outcome, turn dc3.Color) Analysis {
	a := Analysis{Verdict: Verdict{Exact: true}}
	if outcome.Decisive() {
		if a.Score = search.Loss(0); outcome.Winner == turn {
			a.Score = search.Win(0)
		}
	}
	return a
}

func searched(t *tree.Tree, p dc3.Position, r search.Result) Analysis {
	a := Analysis{Verdict: Verdict{r.Score, r.Exact}, Move: t.Move(r.Move), Depth: r.Depth, Nodes: r.Nodes, Elapsed: r.Elapsed}
	for _, m := range r.PV {
		a.PV = append(a.PV, t.Move(m))
		p = p.After(t.Move(m))
	}
	// The search foresees the last two plies without playing them.
	for left := r.Score.Plies() - len(a.PV); left > 0 && left <= 2; left-- {
		for _, m := range p.AppendMoves(nil) {
			if left == 2 || p.After(m).Outcome().Over() {
				a.PV, p = append(a.PV, m), p.After(m)
				break
			}
		}
	}
	return a
}

// Line returns the expected moves, separated by spaces.
func (a Analysis) Line() string { return strings.Trim(fmt.Sprint(a.PV), "[]") }

// MarshalJSON writes the object that "dc3 analyze -json" prints.
func (a Analysis) MarshalJSON() ([]byte, error) {
	type verdict struct {
		Move   string `json:"move"`
		Result string `json:"result"`
		Plies  int    `json:"plies"`
		Exact  bool   `json:"exact"`
	}
	object := struct {
		verdict
		Score     search.Score `json:"score"`
		Depth     int          `json:"depth"`
		Nodes     uint64       `json:"nodes"`
		Seconds   float64      `json:"seconds"`
		PV        []dc3.Move   `json:"pv"`
		Tablebase bool         `json:"tablebase"`
		Moves     []verdict    `json:"moves,omitempty"`
	}{
		verdict{"", a.Result(), a.Score.Plies(), a.Exact},
		a.Score, a.Depth, a.Nodes, a.Elapsed.Seconds(), append([]dc3.Move{}, a.PV...), a.FromTablebase, nil,
	}
	if a.Move != (dc3.Move{}) {
		object.Move = a.Move.String()
	}
	for _, m := range a.Moves {
		object.Moves = append(object.Moves, verdict{m.Move.String(), m.Result(), m.Score.Plies(), m.Exact})
	}
	return json.Marshal(object)
}
