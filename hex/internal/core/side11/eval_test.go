package side11

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex/internal/core"
	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

func randomBoards(count int) (boards []Board) {
	random := rand.New(rand.NewPCG(1, 1))
	for len(boards) < count {
		size, _ := rules.NewSize(7+random.IntN(5), 7+random.IntN(5))
		p := rules.NewPosition(size)
		for range 1 + random.IntN(16) {
			cells := slices.Collect(p.Empty().All())
			p = p.After(cells[random.IntN(len(cells))])
		}
		boards = append(boards, New(p))
	}
	return boards
}

type counting struct {
	core.Network
	calls *int
}

func (c counting) Evaluate(g *neural.Grid, o *neural.Output) { *c.calls++; c.Network.Evaluate(g, o) }

func TestEntriesAreTheNetworksOutputAndAreShared(t *testing.T) {
	calls, network := 0, neural.NewEvaluator(neural.Small())
	for _, e := range NewEvaluators(make([]byte, 1<<16), counting{network, &calls}, counting{network, &calls}) {
		for _, b := range randomBoards(20) {
			var in Input
			var o neural.Output
			in.Set(&b, b.Vulnerable())
			network.Evaluate(&in.Grid, &o)
			moves := b.Empty.AndNot(b.Vulnerable())
			entry, ranked := e.Evaluate(&b), make([]uint8, 7)
			var want []float32
			for cell := range moves.Cells() {
				want = append(want, o.Logits[in.Place(cell)])
			}
			slices.Sort(want)
			slices.Reverse(want)
			if entry.ValueLogit != o.ValueLogit || entry.Rank(ranked, moves) != 7 {
				t.Fatalf("the value is %v, not %v", entry.ValueLogit, o.ValueLogit)
			}
			for i, cell := range ranked {
				if got := float32(entry.shared().Logit(Cell(int(cell)))); max(math.Abs(float64(got+want[0]-want[i])), math.Abs(float64(got+want[0]-o.Logits[in.Place(int(cell))]))) > 0.51/core.StepsPerNat {
					t.Fatalf("move %d has the logit %v, among %v", i, got, want)
				}
			}
		}
	}
	if calls != 20 {
		t.Errorf("the network ran %d times for 20 positions", calls)
	}
}
