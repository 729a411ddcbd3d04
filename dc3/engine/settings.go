package engine

import (
	"fmt"
	"slices"
	"strings"

	"bitply/dc3/internal/tree"
	"bitply/search"
)

// Heuristic is the evaluation of positions that the search cannot settle.
type Heuristic int

// The heuristics.
const (
	Improved Heuristic = iota // fitted to exact results
	Naive                     // the assignment's: runs of two, own less the opponent's
)

var (
	heuristicNames = []string{Improved: "improved", Naive: "naive"}
	evaluations    = []*tree.Evaluation{Improved: tree.Improved, Naive: tree.Naive}
)

func (h Heuristic) String() string { return heuristicNames[h] }

// Level is a playing strength. The zero Level is the strongest.
type Level int

// The levels.
const (
	Best   Level = iota // the tablebase if there is one, and otherwise Expert
	Expert              // search for as long as allowed
	Hard
	Medium
	Easy
	Beginner
)

var levelNames = []string{"best", "expert", "hard", "medium", "easy", "beginner"}

// handicaps weaken the lower levels: a depth limit, and a share of random moves.
var handicaps = [...]struct {
	depth  int
	random float64
}{Hard: {8, 0}, Medium: {4, 0}, Easy: {2, 0.1}, Beginner: {1, 0.4}}

func (l Level) String() string { return levelNames[l] }

var algorithmNames = []string{search.Full: "full", search.Minimax: "minimax", search.AlphaBeta: "alphabeta"}

// ParseHeuristic reads "improved" or "naive".
func ParseHeuristic(name string) (Heuristic, error) {
	return parseName[Heuristic]("heuristic", name, heuristicNames)
}

// ParseLevel reads a level's name, from "beginner" to "best".
func ParseLevel(name string) (Level, error) { return parseName[Level]("level", name, levelNames) }

// ParseAlgorithm reads "full", "minimax" or "alphabeta".
func ParseAlgorithm(name string) (search.Algorithm, error) {
	return parseName[search.Algorithm]("algorithm", strings.ReplaceAll(name, "-", ""), algorithmNames)
}

func parseName[T ~int](kind, name string, names []string) (T, error) {
	if i := slices.Index(names, strings.ToLower(name)); i >= 0 {
		return T(i), nil
	}
	return 0, fmt.Errorf("the %s must be one of %s, not %q", kind, strings.Join(names, ", "), name)
}

// With returns the options changed by some words, each a level, an algorithm or a
// heuristic. The word "engine" changes nothing.
func (o Options) With(words ...string) (Options, error) {
	for _, word := range words {
		if level, err := ParseLevel(word); err == nil {
			o.Level = level
		} else if algorithm, err := ParseAlgorithm(word); err == nil {
			o.Search.Algorithm = algorithm
		} else if heuristic, err := ParseHeuristic(word); err == nil {
			o.Heuristic = heuristic
		} else if !strings.EqualFold(word, "engine") {
			return o, fmt.Errorf("%q is none of %s", word, strings.Join(slices.Concat(levelNames, algorithmNames, heuristicNames), ", "))
		}
	}
	return o, nil
}
