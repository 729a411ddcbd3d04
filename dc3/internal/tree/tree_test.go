package tree

import (
	"math/rand/v2"
	"testing"

	"bitply/dc3"
	"bitply/dc3/internal/truth"
	"bitply/search"
)

func plainRuns(p dc3.Position, c dc3.Color) (runs int) {
	width := p.Board().Grid().Width()
	for a := range p.Pieces(c).Cells() {
		for b := range p.Pieces(c).Cells() {
			if dx, dy := a%width-b%width, a/width-b/width; a < b && dx*dx <= 1 && dy*dy <= 1 {
				runs++
			}
		}
	}
	return runs
}

func TestEvaluationsFollowTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 3000 {
		p := truth.RandomPosition(random, dc3.Board(i%2))
		if got, want := New(dc3.NewGame(p), Naive, true).Evaluate(0), plainRuns(p, p.Turn())-plainRuns(p, p.Turn().Other()); int(got) != want {
			t.Fatalf("%s: naive gives %v, want %d", p.Compact(), got, want)
		}
		features, want := Features(p), 0
		weights := fitted[p.Board()].Terms()
		for k, count := range features.Terms() {
			want += *count * *weights[k]
		}
		quiet := features.Contact[0]+features.Contact[1] == 0
		if got := New(dc3.NewGame(p), Improved, true).Evaluate(0); quiet && int(got) != want {
			t.Fatalf("%s: improved gives %v, but its features %d", p.Compact(), got, want)
		}
	}
}

func TestPlainTreeFollowsTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for i := range 3000 {
		p := truth.RandomPosition(random, dc3.Board(i%2))
		tree := New(dc3.NewGame(p), Naive, true)
		var list search.MoveList
		count, _ := tree.Moves(0, &list)
		if count != len(p.AppendMoves(nil)) {
			t.Fatalf("%s: %d moves", p.Compact(), count)
		}
		for _, c := range list[:count] {
			move := tree.Move(c.Move())
			if p.Check(move) != nil || tree.Play(0, c.Move()) != keyOf(p.After(move)) || tree.Evaluate(1).IsLoss() != p.After(move).Outcome().Over() {
				t.Fatalf("%s: %v", p.Compact(), move)
			}
		}
	}
}

func benchmarkTrees(b *testing.B, work func(t *Tree, first search.Move, list *search.MoveList)) {
	random := rand.New(rand.NewPCG(3, 3))
	var list search.MoveList
	trees, moves := make([]*Tree, 256), make([]search.Move, 256)
	for i := range trees {
		trees[i] = New(dc3.NewGame(truth.RandomPosition(random, dc3.Large)), Improved, false)
		trees[i].Moves(0, &list)
		moves[i] = list[0].Move()
	}
	for i := uint8(0); b.Loop(); i++ {
		work(trees[i], moves[i], &list)
	}
}

func BenchmarkMoves(b *testing.B) {
	benchmarkTrees(b, func(t *Tree, _ search.Move, list *search.MoveList) { t.Moves(0, list) })
}

func BenchmarkPlayAndEvaluate(b *testing.B) {
	benchmarkTrees(b, func(t *Tree, first search.Move, _ *search.MoveList) {
		t.Play(0, first)
		t.Evaluate(1)
	})
}
