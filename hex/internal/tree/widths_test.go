package tree

import (
	"slices"
	"testing"

	"bitply/hex/internal/core"
	"bitply/hex/rules"
	"bitply/search"
)

func TestAlphaBetaListsEveryMoveOrStandsInForTheRest(t *testing.T) {
	for _, c := range Cores {
		listsEveryMove(t, rules.Square(c.Width().MaxSide))
	}
}

func listsEveryMove(t *testing.T, size rules.Size) {
	root := filled(rules.NewPosition(size).After(size.Centre()))
	g := newGame(root, root.Empty())
	var line []search.Move
	for ply := range 2 {
		var list search.MoveList
		count, _ := g.Moves(ply, &list)
		var cells rules.Cells
		for _, c := range list[:count] {
			if g.Play(ply, c.Move()); c.Move() == placeholder {
				if more, score := g.Moves(ply+1, new(search.MoveList)); more > 0 || score != search.MaxGuess || g.Evaluate(ply+1) != score {
					t.Errorf("the rest have %d moves and the score %v", more, score)
				}
				continue
			}
			cell := g.Line(append(slices.Clone(line), c.Move()))[ply]
			if cells = cells.With(cell); !g.boards[ply+1].Stones(g.boards[ply].Turn()).Has(cell) {
				t.Fatalf("move %d at ply %d is not %v", c.Move(), ply, cell)
			}
		}
		whole := cells.Count() >= g.boards[ply].Moves().Count()
		if standsIn := list[count-1].Move() == placeholder; standsIn == whole || whole != core.Narrow(size) || cells.Count() < count-1 {
			t.Errorf("%d cells for %d moves at ply %d", cells.Count(), count, ply)
		}
		line = append(line, list[0].Move())
		g.Play(ply, list[0].Move())
	}
}
