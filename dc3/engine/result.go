package engine

import (
	"encoding/json"
	"fmt"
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

// Word returns "win", "loss", "draw" or "unknown".
func (v Verdict) Word() string {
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

// Known reports whether the result is a win, a loss or a draw, and no guess.
func (v Verdict) Known() bool { return v.Exact || v.Score.Proved() }

// Parent returns the verdict on the move that led here, for the side that made it.
func (v Verdict) Parent() Verdict { return Verdict{v.Score.Parent(), v.Exact} }

func (v Verdict) String() string {
	switch {
	case !v.Score.Proved() && v.Exact:
		return "draw"
	case !v.Score.Proved():
		return fmt.Sprintf("unknown (score %v)", v.Score)
	case !v.Exact:
		return fmt.Sprintf("%s in at most %d plies", v.Word(), v.Score.Plies())
	case v.Score.Plies() == 1:
		return v.Word() + " in 1 ply"
	}
	return fmt.Sprintf("%s in %d plies", v.Word(), v.Score.Plies())
}

// Candidate is what a move leads to, for the side that makes it.
type Candidate struct {
	Move dc3.Move
	Verdict
}

// Result is the engine's answer for a position.
type Result struct {
	Candidate     // its Move is zero if the game is over
	PV            []dc3.Move
	Depth         int
	Nodes         uint64
	Elapsed       time.Duration
	FromTablebase bool
	Candidates    []Candidate // left for the caller to fill from [Engine.Candidates]
}

func finished(outcome dc3.Outcome, turn dc3.Color) (r Result) {
	if r.Exact = true; outcome.Decisive() && outcome.Winner == turn {
		r.Score = search.Win(0)
	} else if outcome.Decisive() {
		r.Score = search.Loss(0)
	}
	return r
}

func lookedUp(move dc3.Move, v Verdict) Result {
	return Result{Candidate: Candidate{move, v}, PV: []dc3.Move{move}, FromTablebase: true}
}

func searched(t *tree.Tree, p dc3.Position, r search.Result) Result {
	a := Result{Candidate: Candidate{t.Move(r.Move), Verdict{r.Score, r.Exact}}, Depth: r.Depth, Nodes: r.Nodes, Elapsed: r.Elapsed}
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

// MarshalJSON writes the object that "dc3 analyze -json" prints.
func (a Result) MarshalJSON() ([]byte, error) {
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
		verdict{"", a.Word(), a.Score.Plies(), a.Exact},
		a.Score, a.Depth, a.Nodes, a.Elapsed.Seconds(), append([]dc3.Move{}, a.PV...), a.FromTablebase, nil,
	}
	if a.Move != (dc3.Move{}) {
		object.Move = a.Move.String()
	}
	for _, m := range a.Candidates {
		object.Moves = append(object.Moves, verdict{m.Move.String(), m.Word(), m.Score.Plies(), m.Exact})
	}
	return json.Marshal(object)
}
