package tree

import (
	"slices"
	"testing"

	"bitply/hex/internal/board"
	"bitply/hex/internal/cellset"
	"bitply/hex/internal/solver"
	"bitply/hex/rules"
	"bitply/search"
)

func TestAlphaBetaListsEveryMoveOrStandsInForTheRest(t *testing.T) {
	size := rules.Square(cellset.MaxSide)
	root := board.New(rules.NewPosition(size).After(size.Centre()))
	g := NewAlphaBeta(solver.New(solver.Options{Threads: 1, Memory: make([]byte, 1<<16)}))
	g.SetRoot(&root, root.Empty)
	var line []search.Move
	for ply := range 2 {
		var list search.MoveList
		count, _ := g.Moves(ply, &list)
		var cells cellset.Set
		for _, c := range list[:count] {
			if g.Play(ply, c.Move()); c.Move() == unlisted {
				if more, score := g.Moves(ply+1, new(search.MoveList)); more > 0 || score != search.MaxGuess || g.Evaluate(ply+1) != score {
					t.Errorf("the rest have %d moves and the score %v", more, score)
				}
				continue
			}
			cell := g.Line(append(slices.Clone(line), c.Move()))[ply]
			if cells = cells.With(cell); !g.boards[ply+1].Stones[g.boards[ply].Turn].Has(cell) {
				t.Fatalf("move %d at ply %d is not %v", c.Move(), ply, board.Cell(cell))
			}
		}
		whole := cells.Count() >= g.boards[ply].Empty.AndNot(g.boards[ply].Vulnerable()).Count()
		if standsIn := list[count-1].Move() == unlisted; standsIn == whole || whole != board.Narrow(size) || cells.Count() < count-1 {
			t.Errorf("%d cells for %d moves at ply %d", cells.Count(), count, ply)
		}
		line = append(line, list[0].Move())
		g.Play(ply, list[0].Move())
	}
}
