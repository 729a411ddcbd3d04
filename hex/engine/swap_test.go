package engine

import (
	"slices"
	"testing"

	"bitply/hex/analysis"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

func TestSwapMapOfASolvedBoardIsExact(t *testing.T) {
	size, searches := rules.Square(6), 0
	stones := newEngine(t, oneThread).SwapMap(t.Context(), size, analysis.Limits{Playouts: 100_000}, func(done, _ int) { searches = done })
	if len(stones) != 36 || searches != 18 {
		t.Fatalf("%d stones from %d searches", len(stones), searches)
	}
	for i, c := range stones {
		if x, y := c.Move.XY(); y*6+x != i || c.PV[0] != c.Move || !c.Score.Proved() || c.Score.IsWin() != (truth.Openings[6][y][5-x] == 'W') {
			t.Errorf("stone %d is %+v", i, c)
		}
	}
}

func TestSwapOpeningIsAmongTheMostEven(t *testing.T) {
	e, size := newEngine(t, withoutBook), rules.Square(9)
	opening := e.SwapOpening(t.Context(), size, analysis.Limits{Playouts: 1000})
	stones := e.SwapMap(t.Context(), size, analysis.Limits{Playouts: 60}, nil)
	slices.SortFunc(stones, NearerEven)
	if rank := slices.IndexFunc(stones, func(c analysis.Candidate) bool { return c.Move == opening }); len(stones) != 81 || rank < 0 || rank >= 16 {
		t.Errorf("%s is number %d of %d", size.Name(opening), rank+1, len(stones))
	}
}
