package tree

import (
	"math/rand/v2"
	"testing"

	"bitply/dc3"
	"bitply/dc3/internal/truth"
	"bitply/search"
)

// negamax uses only what every Game has, and counts the positions below ply.
func negamax(t *Tree, ply, depth int) (best search.Score, nodes int) {
	if depth == 0 {
		return t.Evaluate(ply), 0
	}
	var list search.MoveList
	count, best := t.Moves(ply, &list)
	for i, c := range list[:count] {
		t.Play(ply, c.Move())
		score, below := negamax(t, ply+1, depth-1)
		if nodes += 1 + below; i == 0 || score.Parent() > best {
			best = score.Parent()
		}
	}
	return best, nodes
}

func TestFinishBoundsThePlainResult(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for i := range 3000 {
		p, depth := truth.RandomPosition(random, dc3.Board(i%2)), 1+i/2%2
		tree := New(dc3.NewGame(p), []*Evaluation{Improved, Naive}[i/4%2], false)
		var list search.MoveList
		count, _ := tree.Moves(0, &list)
		// The moves share a tree, so that each meets the killers of the last.
		for _, c := range list[:count] {
			tree.Play(0, c.Move())
			want, all := negamax(tree, 1, depth)
			want = -want.Parent() // counted from ply 0
			for _, beta := range []search.Score{want, want + 1} {
				if got, nodes := tree.Finish(1, depth, beta); got != want || nodes > all || depth == 1 && beta > want && nodes != all {
					t.Fatalf("%s %v, depth %d, beta %d: %v in %d nodes, want %v in %d", p.Compact(), tree.Move(c.Move()), depth, beta, got, nodes, want, all)
				}
			}
		}
	}
}
