package side11

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex/internal/neural"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

// slowDistances counts the empty cells from one of Black's edges to each cell.
func slowDistances(a *truth.Array, edge, far int) map[truth.Point]int {
	distances := map[truth.Point]int{}
	for changed := true; changed; {
		changed = false
		for p := range a.Points() {
			best := far
			for _, q := range p.Around() {
				if known, found := distances[q]; found {
					best = min(best, known)
				} else if q.Y == edge*(a.Height+1)-1 {
					best = 0
				}
			}
			if a.Get(p) == truth.Empty {
				best++
			}
			if known, found := distances[p]; a.Get(p) != truth.White && best < far && (!found || best < known) {
				distances[p], changed = best, true
			}
		}
	}
	return distances
}

func TestShortestPathsAgreeWithArraysOnEverySize(t *testing.T) {
	in, onPath := new(Input), 0
	boards := append(slices.Collect(truth.EverySize(rand.New(rand.NewPCG(1, 1)), maxSide, 1)), truth.Crowded(maxSide), &truth.Array{Width: maxSide, Height: maxSide})
	for _, a := range boards {
		b := Unfilled(a.Position())
		if a.Joined(truth.Black) || a.Joined(truth.White) {
			continue
		}
		in.Set(&b, set{})
		top, bottom := slowDistances(a, 0, int(far(b.Size))), slowDistances(a, 1, int(far(b.Size)))
		shortest, through := 255, map[truth.Point]int{}
		for p, from := range top {
			if to, found := bottom[p]; found && a.Get(p) == truth.Empty {
				through[p], shortest = from+to, min(shortest, from+to)
			}
		}
		for p, sum := range through {
			got := in.Cells[in.Place(Number(p.Cell()))]
			if got[neural.OneSlack] != slack[sum-shortest] || got[neural.OneLength] != length[shortest] {
				t.Fatalf("%v is on a path of %d, and the shortest is %d, but it has %v on\n%v", p, sum, shortest, got, a.Position())
			} else if sum == shortest {
				onPath++
			}
		}
		for cell := range b.Stones[rules.Black].Cells() {
			if in.Cells[in.Place(cell)][neural.Stones] != neural.Full {
				t.Fatalf("the stone on %v is missing on\n%v", Cell(cell), a.Position())
			}
		}
	}
	if onPath < 500 {
		t.Errorf("only %d cells of shortest paths were tested", onPath)
	}
}
