package bitboard_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/bitboard"
)

// hexRect returns the cells in columns x0 to x1 and rows y0 to y1, inclusive.
func hexRect(x0, y0, x1, y1 int) (cells bitboard.Set128) {
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			cells = cells.With(y*bitboard.HexStride + x)
		}
	}
	return cells
}

func ExampleSet128_HexFlood() {
	stones := bitboard.Set128{Lo: 0b111}.With(14).With(50)
	fmt.Println(slices.Collect(bitboard.Cell128(0).HexFlood(stones).Cells()))
	// Output: [0 1 2 14]
}

func randomSet(random *rand.Rand, density float64) (set bitboard.Set128, cells []int) {
	for cell := range 121 {
		if random.Float64() < density {
			set, cells = set.With(cell), append(cells, cell)
		}
	}
	return set, cells
}

func plainNeighbours(cell int) (cells []int) {
	for _, d := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}} {
		if x, y := cell%11+d[0], cell/11+d[1]; x >= 0 && x < 11 && y >= 0 && y < 11 {
			cells = append(cells, y*11+x)
		}
	}
	return cells
}

func TestSet128AgreesWithSlices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		a, inA := randomSet(random, random.Float64())
		b, inB := randomSet(random, random.Float64()/8)
		shared := slices.DeleteFunc(slices.Clone(inB), func(c int) bool { return !slices.Contains(inA, c) })
		if !slices.Equal(slices.Collect(a.Cells()), inA) || !slices.Equal(slices.Collect(a.And(b).Cells()), shared) ||
			a.Or(b).Count() != len(inA)+len(inB)-len(shared) || a.AndNot(b).Count() != len(inA)-len(shared) ||
			a.Meets(b) != (len(shared) > 0) || b.Within(a) != (len(shared) == len(inB)) || b.Empty() != (len(inB) == 0) {
			t.Fatalf("%v and %v", inA, inB)
		}
	}
}

func TestHexShiftsAgreeWithArrays(t *testing.T) {
	random, board := rand.New(rand.NewPCG(2, 2)), hexRect(0, 0, 10, 10)
	for range 5000 {
		within, _ := randomSet(random, 0.3+0.5*random.Float64())
		seed, seeds := randomSet(random, 0.02)
		grown, flooded := seed, bitboard.Set128{}
		for _, cell := range seeds {
			for _, next := range plainNeighbours(cell) {
				grown = grown.With(next)
			}
		}
		for stack := seeds; len(stack) > 0; {
			cell := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; within.Has(cell) && !flooded.Has(cell) {
				flooded, stack = flooded.With(cell), append(stack, plainNeighbours(cell)...)
			}
		}
		if seed.HexGrow().And(board) != grown || seed.HexFlood(within) != flooded {
			t.Fatalf("seed %x within %x", seed, within)
		}
	}
}

func TestSquareGridKnowsItsLines(t *testing.T) {
	for _, c := range []struct{ width, height, lines int }{{5, 4, 34}, {7, 6, 98}, {8, 8, 168}, {2, 2, 0}} {
		grid := bitboard.NewSquareGrid(c.width, c.height)
		lines := grid.Threes()
		if len(lines) != c.lines {
			t.Errorf("%dx%d has %d lines, want %d", c.width, c.height, len(lines), c.lines)
		}
		random := rand.New(rand.NewPCG(3, 3))
		for range 5000 {
			set := bitboard.Set64(random.Uint64()&random.Uint64()) & grid.All()
			if want := slices.ContainsFunc(lines, func(l bitboard.Set64) bool { return set&l == l }); grid.HasThree(set) != want {
				t.Fatalf("%dx%d: HasThree(%x) is not %v", c.width, c.height, set, want)
			}
		}
	}
}

func TestHexTouchesCountsNeighbours(t *testing.T) {
	random, all := rand.New(rand.NewPCG(9, 9)), hexRect(0, 0, bitboard.HexStride-1, bitboard.HexStride-1)
	for range 200 {
		s := bitboard.Set128{Lo: random.Uint64(), Hi: random.Uint64()}.And(all)
		once, twice := s.HexTouches()
		for cell := range all.Cells() {
			if n := bitboard.Cell128(cell).HexGrow().Without(cell).And(s).Count(); once.Has(cell) != (n >= 1) || twice.Has(cell) != (n >= 2) {
				t.Fatalf("cell %d has %d neighbours in %x", cell, n, s)
			}
		}
	}
}
