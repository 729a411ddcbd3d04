package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bitply/hex/rules"
)

func mustParse(t testing.TB, data []byte) *Network {
	n, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// answers lists the bits of the value and of the board's logits.
func answers(g *Grid, out *Output) []uint32 {
	bits := []uint32{math.Float32bits(out.ValueLogit)}
	for y := range g.Rows {
		for _, logit := range out.Logits[g.Place(0, y):][:g.Columns] {
			bits = append(bits, math.Float32bits(logit))
		}
	}
	return bits
}

// compare holds every kernel to the reference, and returns how many sums passed 16 bits.
// Each has one evaluator, which shows that earlier boards leave nothing behind.
func compare(t *testing.T, n *Network, grids ...*Grid) (beyond int) {
	t.Helper()
	var evaluators []*Evaluator
	for _, k := range Kernels {
		evaluators = append(evaluators, &Evaluator{Network: n, Kernel: k})
	}
	for _, g := range grids {
		r := reference{Network: n, grid: g}
		want := answers(g, new(r.evaluate()))
		beyond += r.beyond
		for _, e := range evaluators {
			var out Output
			if e.Evaluate(g, &out); !slices.Equal(answers(g, &out), want) {
				t.Fatalf("on %dx%d with %d channels, %s gave\n%x\nand not\n%x", g.Columns, g.Rows, n.slabs*slabChannels, e.Kernel.Name, answers(g, &out), want)
			}
		}
	}
	return beyond
}

var (
	anyInput = span{0, Full}
	// mild keeps most activations off their limits, so that an error reaches the answers.
	mild = recipe{version, 2, 32, span{-12, 12}, span{2000, 9000}, span{-300, 300}, span{500, 2000}}
)

func TestKernelsAreExactAtEveryWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	r := mild
	for r.channels = slabChannels; r.channels <= maxChannels; r.channels += slabChannels {
		compare(t, mustParse(t, r.file(random)), noise(random, 7, 6, anyInput), noise(random, 1, 2, anyInput))
	}
}

func TestKernelsAreExactOnEveryBoard(t *testing.T) {
	random, r := rand.New(rand.NewPCG(2, 2)), mild
	r.blocks, r.channels = 1, slabChannels
	var grids []*Grid
	for _, shape := range random.Perm(rules.MaxSide * rules.MaxSide) {
		if columns, rows := shape%rules.MaxSide+1, shape/rules.MaxSide+1; !testing.Short() || shape%12 == 0 {
			grids = append(grids, noise(random, columns, rows, anyInput))
		}
	}
	compare(t, mustParse(t, r.file(random)), grids...)

	// A wide network may take cells in pairs. The stem alone is quick to check.
	r.blocks, r.channels = 0, 4*slabChannels
	compare(t, mustParse(t, r.file(random)), grids...)
	r.blocks = 1
	compare(t, mustParse(t, r.file(random)), noise(random, 11, 3, anyInput), noise(random, 14, 2, anyInput), noise(random, 13, 7, anyInput), noise(random, 12, 1, anyInput))
}

func TestKernelsAreExactAtTheExtremes(t *testing.T) {
	full, anyMultiplier, anyBias := span{Full, Full}, span{0, 32767}, span{-32768, 32767}
	// With this bias and scale, only sums below -30,000 keep an activation from 127.
	lit := func(weight span) recipe {
		return recipe{version, 2, 48, weight, span{20000, 32767}, span{30000, 32767}, span{1000, 1100}}
	}
	for name, r := range map[string]recipe{
		"anything":         {version, 2, 48, span{-128, 127}, anyMultiplier, anyBias, anyMultiplier},
		"wild, low scales": {version, 2, 96, span{-128, 127}, anyMultiplier, anyBias, span{0, 300}},
		"highest weights":  {version, 2, 96, span{127, 127}, anyMultiplier, span{0, 9}, span{100, 300}},
		"lowest weights":   {version, 2, 96, span{-128, -128}, span{0, 20000}, span{32767, 32767}, span{100, 300}},
		"full inputs":      lit(span{-128, 127}),
		// A run takes a total weight of 258, and a chunk gives it eight weights.
		"nearly a run":      lit(span{32, 33}),
		"nearly a run less": lit(span{-33, -32}),
		"nearly half a run": lit(span{16, 17}),
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(3, 3))
			if compare(t, mustParse(t, r.file(random)), noise(random, 6, 3, full), noise(random, 3, 7, anyInput)) == 0 {
				t.Error("no sum passed 16 bits")
			}
		})
	}
}

func TestPoolingTheLargestBoardCannotWrap(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	lit := recipe{version, 0, 16, span{0, 0}, span{0, 0}, span{32767, 32767}, span{32767, 32767}}
	compare(t, mustParse(t, lit.file(random)), noise(random, rules.MaxSide, rules.MaxSide, anyInput))
}

// PlanesOf returns a function that sets a position's input. The external tests supply it, since
// the package that fills in boards imports this one.
var PlanesOf func(rules.Position) func() *Grid

func gridOf(p rules.Position) *Grid { return PlanesOf(p)() }

func played(size rules.Size, moves string) rules.Position {
	p := rules.NewPosition(size)
	for name := range strings.FieldsSeq(moves) {
		cell, _ := size.ParseName(name)
		p = p.After(cell)
	}
	return p
}

func middleGame() rules.Position {
	return played(rules.Square(11), "c2 f6 d7 e7 c9 d9 h5 g8 i7 h3 e4 f4 j3 i9 b6 d5")
}

func TestKernelsAreExactWithTheBuiltInNetwork(t *testing.T) {
	// On oblong boards its sums can pass 16 bits.
	oblong, _ := rules.NewSize(11, 4)
	compare(t, Small(), gridOf(middleGame()), gridOf(played(oblong, "")), gridOf(played(oblong, "f2")))
	compare(t, Large(), gridOf(middleGame()))
}

func TestTilesWasteNothingOnTheUsualBoards(t *testing.T) {
	var l layout
	for side := 5; side <= rules.MaxSide; side++ {
		if l.set(side, side); l.slots != side*side {
			t.Errorf("%d cells are computed for a side of %d", l.slots, side)
		}
	}
}

func TestEvaluateDoesNotAllocate(t *testing.T) {
	random, out := rand.New(rand.NewPCG(5, 5)), new(Output)
	n, wide, tall := Large(), noise(random, 7, 3, anyInput), noise(random, 3, 7, anyInput)
	for _, k := range Kernels {
		e := &Evaluator{Network: n, Kernel: k}
		if count := testing.AllocsPerRun(3, func() { e.Evaluate(wide, out); e.Evaluate(tall, out) }); count > 0 {
			t.Errorf("%s: %v allocations", k.Name, count)
		}
	}
}

// With BITPLY_KERNEL set, this shows that the other tests have run that kernel.
func TestTheChosenKernelRunsHere(t *testing.T) {
	k, err := Chosen()
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%s is chosen of %d", k.Name, len(Kernels))
}

func TestChoosingAKernel(t *testing.T) {
	for name, want := range map[string]*Kernel{"": Kernels[0], "plain": &plain, "Plain ": &plain, Kernels[0].Name: Kernels[0]} {
		if k, err := choose(name); k != want || err != nil {
			t.Errorf("%q chose %s: %v", name, k.Name, err)
		}
	}
	if _, err := choose("mmx"); err == nil || !strings.Contains(err.Error(), `"mmx"`) || !strings.HasSuffix(err.Error(), "plain") {
		t.Errorf("an unknown name gave %v", err)
	}
}
