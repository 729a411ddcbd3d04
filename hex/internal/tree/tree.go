// Package tree presents Hex to the search. Every position is filled in and
// surveyed: connections settle it or narrow its moves, and resistance scores and
// orders what is left. The distance of a proved score counts plies to the proof,
// not to the end of the game.
package tree

import (
	"math"
	"slices"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/circuit"
	"bitply/hex/internal/solver"
	"bitply/search"
)

// PointsPerLogit is the unit of scores: 200 points make a win e times as likely.
const PointsPerLogit = 200

// Tree is a [search.Game] whose moves are cell numbers.
type Tree struct {
	Knowledge
	// Expected, if it is one of the root's choices, is tried first.
	Expected hex.Cell
	choices  bitboard.Set128
	boards   [search.MaxPly + 1]board.Board
	survey   *circuit.Survey
}

// Knowledge is what trees share.
type Knowledge struct {
	Cache   *Cache
	Weights *circuit.Weights
	Solver  *solver.Solver // for the proofs that it already has; may be nil
}

// New returns the tree below a board that is not over. The root's moves are the
// choices, which must be empty cells and not none.
func New(root *board.Board, choices bitboard.Set128, k Knowledge) *Tree {
	t := &Tree{Knowledge: k, Expected: hex.NoCell, choices: choices, survey: new(circuit.Survey)}
	t.boards[0] = *root
	return t
}

// Root implements [search.Game].
func (t *Tree) Root() search.Root {
	return search.Root{Key: t.boards[0].Key(), Selective: true, TableDepth: 1}
}

// Fork implements [search.Game].
func (t *Tree) Fork() search.Game { return New(&t.boards[0], t.choices, t.Knowledge) }

// Play implements [search.Game].
func (t *Tree) Play(ply int, move search.Move) uint64 {
	child := &t.boards[ply+1]
	*child = t.boards[ply]
	child.Play(int(move))
	return child.Key()
}

func proved(b *board.Board, winner hex.Player) search.Score {
	if winner == b.Turn {
		return search.Win(1)
	}
	return search.Loss(0)
}

func (t *Tree) appraise(b *board.Board) *Appraisal {
	if winner, over := b.Winner(); over {
		return &Appraisal{Score: proved(b, winner)}
	}
	if t.Solver != nil {
		if proof, known := t.Solver.Known(b); known {
			return &Appraisal{Score: proved(b, hex.Player(proof.Winner))}
		}
	}
	if a := t.Cache.get(b.Key()); a != nil {
		return a
	}
	a := &Appraisal{Key: b.Key(), Stones: b.Stones}
	switch s := t.survey; s.Connect(b) {
	case circuit.Won:
		a.Score = proved(b, b.Turn)
	case circuit.Lost:
		a.Score = proved(b, b.Turn.Other())
	default:
		points := math.Round(PointsPerLogit * s.Evaluate(b, t.Weights))
		a.Score = search.Score(min(max(points, -float64(search.MaxGuess)), float64(search.MaxGuess)))
		a.Moves = s.Ranked(make([]uint8, 0, s.Moves.Count()), s.Moves)
	}
	t.Cache.Add(a)
	return a
}

// Evaluate implements [search.Game].
func (t *Tree) Evaluate(ply int) search.Score { return t.appraise(&t.boards[ply]).Score }

// widths holds how many moves are searched at each depth from 1. A move's
// reduction is the number of these that it falls outside.
var widths = [...]int{8, 12, 18, 26, 40}

// Moves implements [search.Game].
func (t *Tree) Moves(ply int, list *search.MoveList) (count int, score search.Score) {
	b := &t.boards[ply]
	a := t.appraise(b)
	if a.Score.Proved() && ply > 0 {
		return 0, a.Score
	}
	moves := a.Moves
	if ply == 0 {
		moves = t.rootMoves(moves)
	}
	var dominated bitboard.Set128
	reduction := 0
	for _, move := range moves {
		if dominated.Has(int(move)) {
			continue
		}
		for reduction < len(widths) && count >= widths[reduction] {
			reduction++
		}
		if reduction < len(widths)/2+1 { // later moves are too seldom searched to repay this
			t.Play(ply, search.Move(move))
			dominated = dominated.Or(t.boards[ply+1].Dominated(b))
		}
		// Steps this large let the history of cut-offs move a cell a few places only.
		list[count] = search.NewCandidate(search.Move(move), search.MaxOrder-128*count, reduction)
		count++
	}
	return count, search.Draw
}

// rootMoves returns the choices in the ranked order, and any others after them.
func (t *Tree) rootMoves(ranked []uint8) []uint8 {
	moves := slices.DeleteFunc(slices.Clone(ranked), func(m uint8) bool { return !t.choices.Has(int(m)) })
	if i := slices.Index(moves, uint8(t.Expected)); i > 0 {
		moves = slices.Insert(slices.Delete(moves, i, i+1), 0, uint8(t.Expected))
	}
	for cell := range t.choices.Cells() {
		if !slices.Contains(moves, uint8(cell)) {
			moves = append(moves, uint8(cell))
		}
	}
	return moves
}
