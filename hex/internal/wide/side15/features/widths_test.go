// Code generated from hex/internal/features/widths_test.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package features

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex/internal/planes"
	"bitply/hex/internal/truth"
	"bitply/hex/internal/wide/side15/board"
	"bitply/hex/internal/wide/side15/cellset"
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
	boards := append(slices.Collect(truth.EverySize(rand.New(rand.NewPCG(1, 1)), cellset.MaxSide, 1)), truth.Crowded(cellset.MaxSide), &truth.Array{Width: cellset.MaxSide, Height: cellset.MaxSide})
	for _, a := range boards {
		b := board.Unfilled(a.Position())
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
			got := in.Cells[in.Place(board.Number(p.Cell()))]
			if got[planes.OneSlack] != slack[sum-shortest] || got[planes.OneLength] != length[shortest] {
				t.Fatalf("%v is on a path of %d, and the shortest is %d, but it has %v on\n%v", p, sum, shortest, got, a.Position())
			} else if sum == shortest {
				onPath++
			}
		}
		for cell := range b.Stones[rules.Black].Cells() {
			if in.Cells[in.Place(cell)][planes.Stones] != planes.Full {
				t.Fatalf("the stone on %v is missing on\n%v", board.Cell(cell), a.Position())
			}
		}
	}
	if onPath < 500 {
		t.Errorf("only %d cells of shortest paths were tested", onPath)
	}
}
