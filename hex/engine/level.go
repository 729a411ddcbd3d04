package engine

import (
	"fmt"
	"slices"
	"strings"

	"bitply/hex/internal/setup"
)

// Level is a playing strength. The zero Level is the strongest.
type Level int

// The levels.
const (
	Best Level = iota
	Hard
	Medium
	Easy
	Beginner
)

var levelNames = []string{"best", "hard", "medium", "easy", "beginner"}

// handicaps weaken the lower levels, which also go without the book and the solver:
// a depth limit, and a share of random moves.
var handicaps = [...]setup.Handicap{Hard: {Depth: 4}, Medium: {Depth: 1, Random: 0.08}, Easy: {Depth: 1, Random: 0.3}, Beginner: {Depth: 1, Random: 0.65}}

func (l Level) String() string { return levelNames[l] }

// ParseLevel reads a level's name, from "beginner" to "best".
func ParseLevel(name string) (Level, error) {
	if i := slices.Index(levelNames, strings.ToLower(name)); i >= 0 {
		return Level(i), nil
	}
	return Best, fmt.Errorf("the level must be one of %s, not %q", strings.Join(levelNames, ", "), name)
}
