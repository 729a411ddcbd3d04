// Code generated from hex/internal/tree/tree.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

// Package tree presents Hex to the two searches. Every position is filled in. The
// network gives values and priors. H-search costs several evaluations, so the solver,
// which runs it, is asked only where a search keeps coming back.
package tree

import (
	"context"
	"sync/atomic"

	_ "bitply/bitboard" // or Go would not inline the methods of its sets
	"bitply/hex/analysis"
	"bitply/hex/internal/tuning"
	"bitply/hex/internal/wide/side19/board"
	"bitply/hex/internal/wide/side19/cellset"
	"bitply/hex/internal/wide/side19/eval"
	"bitply/hex/internal/wide/side19/solver"
	"bitply/hex/rules"
	"bitply/search"
)

// Score returns the score of a value logit.
func Score(logit float64) search.Score {
	const limit = float64(search.MaxGuess)
	return search.Score(min(max(analysis.PointsPerLogit*logit, -limit), limit))
}

// Calibrated returns a search's or a network's score as it is reported.
func Calibrated(s search.Score) search.Score {
	if s.Proved() {
		return s
	}
	return Score(tuning.Confidence * float64(s) / analysis.PointsPerLogit)
}

// stack is one thread's positions, by ply, and its ways to learn about them.
type stack struct {
	evaluator *eval.Evaluator
	solver    *solver.Solver // may be nil, and then so is prover
	prover    *solver.Thread
	expanded  atomic.Uint64 // by prover, in its last call
	choices   cellset.Set
	boards    []board.Board
}

func newStack(s *solver.Solver, thread int) stack {
	return stack{evaluator: s.Threads[thread].Evaluator, solver: s, prover: s.Threads[thread]}
}

// SetRoot gives the position at ply 0. Its moves are the choices, which must be empty
// cells, and not none unless the game is over.
func (s *stack) SetRoot(root *board.Board, choices cellset.Set) {
	if s.boards == nil {
		s.boards = make([]board.Board, cellset.Capacity)
	}
	s.boards[0], s.choices = *root, choices
}

func (s *stack) play(ply, cell int) uint64 {
	child := &s.boards[ply+1]
	*child = s.boards[ply]
	child.Play(cell)
	return child.Key()
}

// known returns what has been proved of the position at ply, and whether H-search has
// been run on it. If it is not solved, Open holds a winning move if there is one.
func (s *stack) known(ply int) (r solver.Result, examined bool) {
	b := &s.boards[ply]
	if s.solver != nil {
		r, examined = s.solver.Known(b)
	} else if winner, over := b.Winner(); over {
		return solver.Result{Solved: true, Proof: solver.Proof{Winner: uint8(winner)}}, true
	}
	return r, examined
}

// open returns the moves worth trying, given what known has said.
func (s *stack) open(ply int, r *solver.Result) cellset.Set {
	if b := &s.boards[ply]; r.Open.Empty() {
		return b.Empty.AndNot(b.Vulnerable())
	}
	return r.Open
}

// prove gives the solver a budget of expansions, at least 1, on the position at ply.
func (s *stack) prove(ctx context.Context, ply int, budget uint64) solver.Result {
	s.expanded.Store(0)
	r := s.prover.Prove(ctx, &s.boards[ply], budget, &s.expanded)
	r.Expanded = s.expanded.Load()
	return r
}

func (s *stack) moverWins(ply int, r *solver.Result) bool {
	return rules.Player(r.Proof.Winner) == s.boards[ply].Turn
}
