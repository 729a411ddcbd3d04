package strategy

import (
	"math/rand/v2"
	"testing"

	"bitply/hex/internal/board"
	"bitply/hex/internal/cellset"
	"bitply/hex/internal/ring"
	"bitply/hex/rules"
)

func ringRound(z Zone, side, cell int) (r ring.Ring) {
	for i, step := range ring.Steps {
		x, y := cellset.XY(cell)
		switch x, y = x+step[0], y+step[1]; {
		case y < 0 || y >= side:
			r |= ring.Bit(rules.Black, i)
		case x < 0 || x >= side || !z.All().Has(cellset.At(x, y)):
			r |= ring.Bit(rules.White, i)
		case z.Stones.Has(cellset.At(x, y)):
			r |= ring.Bit(rules.Black, i)
		}
	}
	return r
}

func TestDeadCellsAndHalfTurnsAgreeWithACellAtATime(t *testing.T) {
	random, rings := rand.New(rand.NewPCG(1, 1)), map[ring.Ring]bool{}
	for i := range 2000 {
		side := 1 + i%board.NarrowSide
		var z Zone
		var turned set
		for cell := range grids[side].cells.Cells() {
			switch random.IntN(3) {
			case 0:
				z.Stones, turned = z.Stones.With(cell), turned.With(cellset.At(side-1, side-1)-cell)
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
