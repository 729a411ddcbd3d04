package engine

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"bitply/hex/analysis"
	"bitply/hex/internal/tree"
)

// Level is a playing strength from 1 to 10, or 0 for the strongest. A lower level's mistakes
// are moves that the network finds plausible.
type Level int

// These levels have names.
const (
	Best     Level = 0
	Beginner Level = 1
	Easy     Level = 3
	Medium   Level = 5
	Hard     Level = 8
)

var namedLevels = map[string]Level{"best": Best, "beginner": Beginner, "easy": Easy, "medium": Medium, "hard": Hard}

// handicap weakens a level, which also goes without the book. The move is drawn at a
// temperature from the visits of so many playouts, or from the policy if there are none.
type handicap struct {
	temperature float64
	playouts    uint64
}

// The arena spaced these; see docs/benchmarks.md.
var handicaps = [...]handicap{1: {2, 0}, {1.6, 0}, {1.3, 0}, {1, 0}, {0.4, 0}, {0.4, 6}, {0.3, 16}, {0.3, 40}, {0.3, 100}, {0.3, 250}}

func (l Level) String() string {
	if l == Best {
		return "best"
	}
	return strconv.Itoa(int(l))
}

// ParseLevel reads a level's name, from "beginner" to "best", or its number, from "1" to "10".
func ParseLevel(name string) (Level, error) {
	if level, found := namedLevels[strings.ToLower(name)]; found {
		return level, nil
	} else if number, err := strconv.Atoi(name); err == nil && number > 0 && number < len(handicaps) {
		return Level(number), nil
	}
	return Best, fmt.Errorf("the level must be one of best, hard, medium, easy, beginner, or from 1 to 10, not %q", name)
}

// byPolicy answers without looking ahead, as a player does who goes by shape alone.
func (t *thought) byPolicy() analysis.Result {
	e := t.evaluator().Evaluate(t.board)
	return t.searched(tree.Score(float64(e.ValueLogit)), e.Draw(t.choices(), t.handicap.temperature, t.random))
}

// byShortSearch draws the move from a few playouts' visits, so that games differ.
func (t *thought) byShortSearch(ctx context.Context) analysis.Result {
	const drawnFrom = 8
	wanted, most := t.limits.Candidates, t.handicap.playouts
	t.limits.Candidates, t.limits.Playouts, t.limits.Exhaustive = max(wanted, drawnFrom), min(cmp.Or(t.limits.Playouts, most), most), true
	a := t.searchBestFirst(ctx)
	chosen, highest := 0, math.Inf(-1)
	for i, c := range a.Candidates {
		if noisy := math.Log(float64(c.Visits)) - t.handicap.temperature*math.Log(t.random.ExpFloat64()); noisy > highest && !c.Score.IsLoss() {
			chosen, highest = i, noisy
		}
	}
	if c := a.Candidates; chosen > 0 && !a.Score.Proved() {
		c[0], c[chosen] = c[chosen], c[0]
		a.Move, a.PV = c[0].Move, c[0].PV
	}
	a.Candidates = a.Candidates[:min(len(a.Candidates), wanted)]
	return a
}
