package strategy

import (
	"math/rand/v2"
	"testing"

	"bitply/hex/internal/core"
	"bitply/hex/internal/core/side11"
	"bitply/hex/rules"
)

func ringRound(z Zone, side, cell int) (r core.Ring) {
	for i, step := range core.Steps {
		x, y := side11.XY(cell)
		switch x, y = x+step[0], y+step[1]; {
		case y < 0 || y >= side:
			r |= core.RingOf(rules.Black, i)
		case x < 0 || x >= side || !z.All().Has(side11.At(x, y)):
			r |= core.RingOf(rules.White, i)
		case z.Stones.Has(side11.At(x, y)):
			r |= core.RingOf(rules.Black, i)
		}
	}
	return r
}

func TestDeadCellsAndHalfTurnsAgreeWithACellAtATime(t *testing.T) {
	random, rings := rand.New(rand.NewPCG(1, 1)), map[core.Ring]bool{}
	for i := range 2000 {
		side := 1 + i%core.NarrowSide
		var z Zone
		var turned set
		for cell := range grids[side].cells.Cells() {
			switch random.IntN(3) {
			case 0:
				z.Stones, turned = z.Stones.With(cell), turned.With(side11.At(side-1, side-1)-cell)
			case 1:
				z.Cells = z.Cells.With(cell)
			}
		}
		if got := (Strategy{Size: rules.Square(side)}).turned(z.Stones); got != turned {
			t.Fatalf("side %d: %v turns into %v, want %v", side, z.Stones, got, turned)
		}
		dead := grids[side].dead(z)
		for cell := range grids[side].cells.Cells() {
			r := ringRound(z, side, cell)
			if rings[r] = true; dead.Has(cell) != r.Pattern().Dead {
				t.Fatalf("cell %d on\n%v", cell, z.Position(rules.Square(side), rules.Black))
			}
		}
	}
	if len(rings) != 729 {
		t.Errorf("only %d rings were met", len(rings))
	}
}
