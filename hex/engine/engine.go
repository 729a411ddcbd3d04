// Package engine plays and analyses Hex.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/tree"
	"bitply/search"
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

// handicaps weaken the lower levels: a depth limit, and a share of random moves.
var handicaps = [...]struct {
	depth  int
	random float64
}{Hard: {4, 0}, Medium: {2, 0}, Easy: {1, 0.15}, Beginner: {1, 0.5}}

func (l Level) String() string { return levelNames[l] }

// ParseLevel reads a level's name, from "beginner" to "best".
func ParseLevel(name string) (Level, error) {
	if i := slices.Index(levelNames, strings.ToLower(name)); i >= 0 {
		return Level(i), nil
	}
	return Best, fmt.Errorf("the level must be one of %s, not %q", strings.Join(levelNames, ", "), name)
}

// Options configures an Engine. The zero value is the strongest.
type Options struct {
	Search search.Options
	Level  Level
	Seed   uint64 // decides the random moves of low levels
}

// Limits bounds the thought for one move; a zero field sets no limit.
type Limits struct {
	Time     time.Duration
	Depth    int
	Nodes    uint64
	Banned   bitboard.Set128 // cells that this move may not take
	Progress func(Analysis)  // called after each finished depth
}

// Analysis is the engine's answer for a position.
type Analysis struct {
	// Move is NoCell only if no cell is allowed. If the game is already won, it is
	// still an allowed cell.
	Move hex.Cell
	// Score is for the side to move. If proved it is true, and its distance an
	// upper bound.
	Score   search.Score
	PV      []hex.Cell
	Depth   int
	Nodes   uint64
	Elapsed time.Duration
}

// Engine thinks about one position at a time.
type Engine struct {
	level    Level
	searcher *search.Searcher
	random   *rand.Rand
}

// New returns an Engine. Close it to free its table.
func New(options Options) (*Engine, error) {
	searcher, err := search.New(options.Search)
	if err != nil {
		return nil, err
	}
	return &Engine{options.Level, searcher, rand.New(rand.NewPCG(options.Seed, 0))}, nil
}

// Close frees the transposition table.
func (e *Engine) Close() error { return e.searcher.Close() }

// Glance returns an answer without searching: a win in one, or else the cell
// that the search would try first.
func Glance(p hex.Position, banned bitboard.Set128) Analysis {
	allowed := p.Empty().AndNot(banned)
	a := Analysis{Move: hex.NoCell}
	if winner, over := p.Winner(); over {
		if a.Score = search.Loss(0); winner == p.Turn() {
			a.Score = search.Win(0)
		}
		if !allowed.Empty() {
			a.Move = hex.Cell(allowed.First())
		}
		return a
	}
	if allowed.Empty() {
		return a
	}
	var list search.MoveList
	count, _ := tree.New(p, banned).Moves(0, &list)
	a.Move = hex.Cell(slices.Max(list[:count]).Move())
	a.PV = []hex.Cell{a.Move}
	if p.WinningCells(p.Turn()).Has(int(a.Move)) {
		a.Score = search.Win(1)
	}
	return a
}

// Think returns a move, however soon ctx ends, with what is known of the result.
func (e *Engine) Think(ctx context.Context, p hex.Position, limits Limits) Analysis {
	if a := Glance(p, limits.Banned); a.Score.Proved() || a.Move == hex.NoCell {
		return a
	}
	handicap := handicaps[e.level]
	if e.random.Float64() < handicap.random {
		cells := slices.Collect(p.Empty().AndNot(limits.Banned).Cells())
		move := hex.Cell(cells[e.random.IntN(len(cells))])
		return Analysis{Move: move, PV: []hex.Cell{move}}
	}
	bounds := search.Limits{Time: limits.Time, Depth: limits.Depth, Nodes: limits.Nodes}
	if handicap.depth > 0 {
		bounds.Depth = min(cmp.Or(limits.Depth, handicap.depth), handicap.depth)
	}
	if limits.Progress != nil {
		bounds.Progress = func(r search.Result) { limits.Progress(searched(r)) }
	}
	return searched(e.searcher.Search(ctx, tree.New(p, limits.Banned), bounds))
}

func searched(r search.Result) Analysis {
	a := Analysis{Move: hex.Cell(r.Move), Score: r.Score, Depth: r.Depth, Nodes: r.Nodes, Elapsed: r.Elapsed}
	for _, m := range r.PV {
		a.PV = append(a.PV, hex.Cell(m))
	}
	return a
}
