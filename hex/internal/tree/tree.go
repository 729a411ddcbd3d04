// Package tree presents Hex to the two searches. Every position is filled in. The
// network gives values and priors. H-search costs several evaluations, so the solver,
// which runs it, is asked only where a search keeps coming back.
package tree

import (
	"math"

	"bitply/hex/analysis"
	"bitply/hex/internal/core"
	"bitply/hex/internal/core/side11"
	"bitply/hex/internal/core/side15"
	"bitply/hex/internal/core/side19"
	"bitply/hex/rules"
	"bitply/search"
	"bitply/search/mcts"
)

// Cores holds the code for each width of bitboard, the narrowest first.
var Cores = []core.Engine{side11.Engine{}, side15.Engine{}, side19.Engine{}}

// CoreFor returns the narrowest that holds a board.
func CoreFor(size rules.Size) core.Engine {
	i := 0
	for Cores[i].Width().MaxSide < max(size.Width(), size.Height()) {
		i++
	}
	return Cores[i]
}

// Score returns the score of a value logit.
func Score(logit float64) search.Score {
	const limit = float64(search.MaxGuess)
	return search.Score(min(max(analysis.PointsPerLogit*logit, -limit), limit))
}

// Margin returns the points to take off a score that has so few playouts, lest it be the best
// by chance. It is no confidence bound: a much deeper search often differs by several times as much.
func Margin(playouts uint64) float64 {
	return 2.4 * analysis.PointsPerLogit / math.Sqrt(float64(playouts))
}

// Thread is one thread's ways to learn about a position.
type Thread struct {
	Core      core.Engine
	Evaluator core.Evaluator
	Solver    core.Solver // may be nil for the best-first search
	Number    int         // among the solver's threads
}

// stack is one thread's positions, by ply.
type stack struct {
	Thread
	choices rules.Cells
	boards  []core.Board
}

// SetRoot gives the position at ply 0. Its moves are the choices, which must be empty
// cells, and not none unless the game is over.
func (s *stack) SetRoot(root core.Board, choices rules.Cells) {
	if s.boards == nil {
		s.boards = make([]core.Board, 1)
	}
	s.boards[0], s.choices = root, choices
}

// play returns 0 for a move from a forged state file, which leads nowhere.
func (s *stack) play(ply int, move rules.Cell) uint64 {
	if len(s.boards) == ply+1 {
		s.boards = append(s.boards, s.Core.Unfilled(rules.Position{}, rules.Cells{}))
	}
	return s.boards[ply+1].Follow(s.boards[ply], move)
}

// known returns what has been proved of the position at ply, and whether H-search has
// been run on it.
func (s *stack) known(ply int) (r core.Result, examined bool) {
	if s.Solver == nil {
		return core.Result{Proof: s.boards[ply].Result()}, false
	}
	return s.Solver.Known(s.boards[ply])
}

// open returns the moves worth trying, given what known has said.
func (s *stack) open(ply int, r core.Result) rules.Cells {
	if r.Proof != mcts.Unproved || r.Cells.Empty() {
		return s.boards[ply].Moves()
	}
	return r.Cells
}
