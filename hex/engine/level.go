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

// levelNames goes on from the named levels to the numbered ones, weakest first.
var levelNames = strings.Fields("best hard medium easy beginner 1 2 3 4 5 6 7 8 9 10")

// handicaps weaken the lower levels, which also go without the book. The numbered ones
// were spaced by the arena; see docs/benchmarks.md.
var handicaps = [...]setup.Handicap{
	Hard: {Depth: 4}, Medium: {Depth: 1, Random: 0.08}, Easy: {Depth: 1, Random: 0.3}, Beginner: {Depth: 1, Random: 0.65},
	{Temperature: 2}, {Temperature: 1.6}, {Temperature: 1.3}, {Temperature: 1}, {Temperature: 0.4},
	{Temperature: 0.4, Playouts: 6}, {Temperature: 0.3, Playouts: 16}, {Temperature: 0.3, Playouts: 40},
	{Temperature: 0.3, Playouts: 100}, {Temperature: 0.3, Playouts: 250},
}

func (l Level) String() string { return levelNames[l] }

// ParseLevel reads a level's name, from "beginner" to "best", or its number, from "1" to
// "10". A numbered level's mistakes are moves that the network finds plausible.
func ParseLevel(name string) (Level, error) {
	if i := slices.Index(levelNames, strings.ToLower(name)); i >= 0 {
		return Level(i), nil
	}
	return Best, fmt.Errorf("the level must be one of %s, or from 1 to 10, not %q", strings.Join(levelNames[:Beginner+1], ", "), name)
}
