// Package puzzle finds, keeps and answers Hex puzzles: positions in which the solver proves
// that exactly one move wins.
package puzzle

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"bitply/hex/rules"
)

// Puzzle is a position whose mover wins by Answer, and by no other move.
type Puzzle struct {
	Position rules.Position
	Answer   rules.Cell
	Grade    int // from 1 to Grades, the hardest
	// In a player's game, the position stood after so many Moves. Missed says that the player
	// then resigned, passed or chose the losing move Played.
	Moves  int
	Missed bool
	Played rules.Cell
}

// Grades is the highest grade.
const Grades = len(leastPriors)

// leastPriors has, for each grade, the least share of the small network's policy that its answer gets.
var leastPriors = [...]float64{0.55, 0.4, 0.25, 0.1, 0}

func gradeOf(prior float64) int {
	return 1 + slices.IndexFunc(leastPriors[:], func(least float64) bool { return prior >= least })
}

// ID names the puzzle by its position alone, as in "9x9-3fa2c1d0", so it never changes.
func (p Puzzle) ID() string {
	return fmt.Sprintf("%v-%08x", p.Position.Size(), uint32(xxhash.Sum64String(encode(p.Position))))
}

//go:generate go run ../../cmd/gen hex-puzzles grow puzzles.txt

//go:embed puzzles.txt
var builtInText string

var builtIn = sync.OnceValue(func() []Puzzle {
	c, err := Parse(builtInText)
	if err != nil {
		panic("the built-in puzzles are damaged: " + err.Error())
	}
	return c.Puzzles
})

// BuiltIn returns the project's own puzzles, by size and then by grade.
func BuiltIn() []Puzzle { return slices.Clone(builtIn()) }

// ByID returns a built-in puzzle.
func ByID(id string) (p Puzzle, found bool) {
	for _, p := range builtIn() {
		if p.ID() == id {
			return p, true
		}
	}
	return Puzzle{}, false
}

// Pick draws at most the goal's Count of the built-in puzzles, and keeps their order.
func Pick(goal Goal, seed uint64) (picked []Puzzle) {
	all := slices.DeleteFunc(BuiltIn(), func(p Puzzle) bool { return !goal.Has(p) })
	drawn := rand.New(rand.NewPCG(seed, 0)).Perm(len(all))
	for i, p := range all {
		if drawn[i] < goal.Count {
			picked = append(picked, p)
		}
	}
	return picked
}
