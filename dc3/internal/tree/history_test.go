package tree

import (
	"slices"
	"strings"
	"testing"

	"bitply/dc3"
	"bitply/search"
)

// White has twice passed over a win in one. Black may allow it again, for that draws first.
func TestMoveThatRepeatsIsNoLoss(t *testing.T) {
	p, err := dc3.ParsePosition("00..1/..0../1...1/0.1..", dc3.White)
	if err != nil {
		t.Fatal(err)
	}
	game := dc3.NewGame(p)
	for text := range strings.FieldsSeq("14E 34E 24W 44W 14E 34E") {
		move, _ := dc3.ParseMove(text)
		if err := game.Play(move); err != nil {
			t.Fatal(text, err)
		}
	}
	// Below the root, where the tree leaves out the moves that lose at once.
	tree := New(game, Improved, false)
	for ply, text := range []string{"24W", "44W"} {
		var list search.MoveList
		count, _ := tree.Moves(ply, &list)
		i := slices.IndexFunc(list[:count], func(c search.Candidate) bool { return tree.Move(c.Move()).String() == text })
		if i < 0 || tree.Evaluate(ply).IsLoss() {
			t.Fatalf("at ply %d, the score is %v and %s is number %d of %d moves", ply, tree.Evaluate(ply), text, i, count)
		}
		tree.Play(ply, list[i].Move())
	}
}
