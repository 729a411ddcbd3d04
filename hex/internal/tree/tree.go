// Package tree presents Hex to the search. Every position is filled in. The network
// scores it, and charges each move depth in proportion to the logarithm of its
// chance. Connections cost several evaluations, so they are built only where the
// search keeps coming back. The distance of a proved score counts plies to the
// proof, not to the end of the game.
package tree

import (
	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/solver"
	"bitply/hex/internal/vc"
	"bitply/search"
)

const (
	unlikelyCharge = 100 // for the moves that are not ranked
	surveyAfter    = 6   // times that a position's moves are asked for
)

// Tree is a [search.Game] whose moves are cell numbers.
type Tree struct {
	Knowledge
	// Expected, if it is one of the root's choices, is tried first.
	Expected  hex.Cell
	choices   bitboard.Set128
	boards    [search.MaxPly + 1]board.Board
	survey    vc.Survey
	evaluator *neural.Evaluator
	judgement neural.Judgement
}

// Knowledge is what trees share.
type Knowledge struct {
	Cache   *Cache
	Network *neural.Network
	Solver  *solver.Solver // for the proofs that it already has; may be nil
}

// New returns the tree below a board that is not over. The root's moves are the
// choices, which must be empty cells and not none.
func New(root *board.Board, choices bitboard.Set128, k Knowledge) *Tree {
	t := &Tree{Knowledge: k, Expected: hex.NoCell, choices: choices, evaluator: neural.NewEvaluator(k.Network)}
	t.boards[0] = *root
	return t
}

// Root implements [search.Game].
func (t *Tree) Root() search.Root {
	return search.Root{Key: t.boards[0].Key(), Selective: true, PointsPerPly: PointsPerLogit / 2, TableDepth: 1}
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

// Evaluate implements [search.Game].
func (t *Tree) Evaluate(ply int) search.Score {
	b := &t.boards[ply]
	if winner, over := b.Winner(); over {
		return proved(b, winner)
	}
	return search.Score(t.appraise(b).Score)
}

// Moves implements [search.Game].
func (t *Tree) Moves(ply int, list *search.MoveList) (count int, score search.Score) {
	b := &t.boards[ply]
	if winner, over := b.Winner(); over {
		return 0, proved(b, winner)
	}
	r := t.appraise(b)
	if !r.Surveyed && (ply == 0 || r.expansions.Add(1) >= surveyAfter) {
		r = t.surveyed(b, r)
	}
	rest := r.Moves
	add := func(cell int, charge uint8) {
		if rest.Has(cell) {
			list[count] = search.NewCandidate(search.Move(cell), search.MaxOrder-count, int(charge))
			count, rest = count+1, rest.Without(cell)
		}
	}
	if ply == 0 {
		if rest = t.choices; t.Expected != hex.NoCell {
			add(int(t.Expected), r.Charges[0])
		}
	}
	for i, cell := range r.Ranked[:r.Ranks] {
		add(int(cell), r.Charges[i])
	}
	for cell := range rest.Cells() {
		add(cell, unlikelyCharge)
	}
	return count, search.Score(r.Score)
}
