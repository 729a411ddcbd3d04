package side11

import (
	"math/rand/v2"
	"testing"

	"bitply/hex/internal/truth"
)

func TestPruningLeavesAWinningMove(t *testing.T) {
	random, in, beyondRings := rand.New(rand.NewPCG(2, 2)), new(inferior), 0
	for i := 0; i < 100_000 && beyondRings < 500; i++ {
		b, brute := New(truth.LatePosition(random, 13)), truth.Brute{}
		moves := in.prune(&b, b.Empty)
		if b.Empty.Count() > 9 || moves == b.Empty.AndNot(b.Vulnerable()) {
			continue
		}
		beyondRings++
		p, wins := b.Position(), false
		for cell := range moves.Cells() {
			wins = wins || !brute.MoverWins(p.After(Cell(cell)))
		}
		if wins != brute.MoverWins(p) {
			t.Fatalf("%v has no winning move left on\n%v", p.Turn(), p)
		}
	}
	if beyondRings < 500 {
		t.Errorf("only %d positions were pruned by their graphs", beyondRings)
	}
}
