package engine

import (
	"fmt"
	"slices"
	"strings"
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
var handicaps = [...]struct {
	depth  int
	random float64
}{Hard: {4, 0}, Medium: {1, 0.08}, Easy: {1, 0.3}, Beginner: {1, 0.65}}

func (l Level) String() string { return levelNames[l] }

// ParseLevel reads a level's name, from "beginner" to "best".
func ParseLevel(name string) (Level, error) {
	if i := slices.Index(levelNames, strings.ToLower(name)); i >= 0 {
		return Level(i), nil
	}
	return Best, fmt.Errorf("the level must be one of %s, not %q", strings.Join(levelNames, ", "), name)
}
