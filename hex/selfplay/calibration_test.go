package selfplay

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex/rules"
)

// misjudged returns a game in which the searches' log-odds need one scale early, and another late.
func misjudged(random *rand.Rand, early, late float64) *game {
	const moves = 40
	odds, result := 3*random.Float64()-1.5, float32(-1)
	if random.Float64() < 1/(1+math.Exp(-odds)) {
		result = 1
	}
	g := &game{Size: rules.Square(11)}
	for i := range moves {
		scale := early
		if i >= moves/2 {
			scale = late
		}
		value, played := float32(math.Tanh(odds/scale/2))*float32(1-i%2*2), rules.CellAt(i%10, i/10)
		g.Moves = append(g.Moves, played)
		g.Turns = append(g.Turns, turn{Weight: 1, Value: value, Tried: []triedMove{{played, 0.5, value, 9}, {rules.CellAt(5, 9), 0.5, value, 9}}})
	}
	g.Turns = append(g.Turns, turn{Value: result, Exact: true})
	return g
}

func TestCalibrationFindsTheScaleOfEachStageOfABoard(t *testing.T) {
	for _, c := range []struct{ early, late, wantEarly, wantLate float64 }{
		{1.1, 1.7, 1.1, 1.7},
		{0.2, 5, 1, 2},
	} {
		random, scales := rand.New(rand.NewPCG(1, 2)), calibration{}
		for range 10_000 {
			scales.Apply(misjudged(random, c.early, c.late))
			other := misjudged(random, 1.5, 1)
			other.Size = rules.Square(13)
			scales.Apply(other)
		}
		g := misjudged(random, 1, 1)
		odds := math.Atanh(float64(g.Turns[0].Value))
		scales.Apply(g)
		for i, want := range map[int]float64{2: c.wantEarly, 36: c.wantLate} {
			turn := g.Turns[i]
			if got := math.Atanh(float64(turn.Value)) / odds; math.Abs(got-want) > 0.1 || turn.Tried[1].Value != turn.Value {
				t.Errorf("move %d was stretched by %.2f, want %.2f: %+v", i, got, want, turn)
			}
		}
	}
}

func TestCalibrationDoesNotBlameTheSearchForARandomMove(t *testing.T) {
	const scale, worse = 1.5, 0.2
	random, scales := rand.New(rand.NewPCG(1, 2)), calibration{}
	best, other := rules.CellAt(0, 0), rules.CellAt(1, 0)
	for range 10_000 {
		// The best move would win 80% of games. Half the time another is drawn, which wins 60%.
		found := float32(math.Tanh(math.Atanh(0.6) / scale))
		played, value := best, 0.6
		if random.IntN(2) == 0 {
			played, value = other, worse
		}
		tried := []triedMove{{best, 0.5, found, 9}, {other, 0.5, float32(math.Tanh(math.Atanh(worse) / scale)), 9}}
		end := turn{Value: 1, Exact: true}
		if random.Float64() < (1+value)/2 {
			end.Value = -1
		}
		scales.Apply(&game{Size: rules.Square(11), Moves: []rules.Cell{played}, Turns: []turn{{Weight: 1, Value: found, Tried: tried}, end}})
	}
	if got := 1 + scales[rules.Square(11)][0].stretch; math.Abs(got-scale) > 0.15 {
		t.Errorf("the scale is %.2f, want %.2f", got, scale)
	}
}

func TestAGamesResultIsKeptFromItsOwnScales(t *testing.T) {
	var values [2][]float32
	for i, result := range []float32{-1, 1} {
		g := misjudged(rand.New(rand.NewPCG(1, 2)), 1, 1)
		g.Turns[len(g.Moves)].Value = result
		calibration{}.Apply(g)
		for _, turn := range g.Turns[:len(g.Moves)] {
			values[i] = append(values[i], turn.Value)
		}
	}
	if !slices.Equal(values[0], values[1]) {
		t.Errorf("%v after a loss, and %v after a win", values[0], values[1])
	}
}

func TestAFileGivesCalibratedPositionsAndSiblings(t *testing.T) {
	file := encodeGames([]*game{misjudged(rand.New(rand.NewPCG(1, 2)), 1, 1)})
	doubled := calibration{rules.Square(11): {{stretch: 1}}}
	plain, bold := must(readExamples(file, calibration{}, 0)), must(readExamples(file, doubled, 0))
	sibling := slices.IndexFunc(plain, func(p example) bool { return p.sibling != nil })
	if sibling < 0 {
		t.Fatal("there is no sibling")
	}
	for _, i := range []int{0, sibling} {
		if ratio := bold[i].target / plain[i].target; ratio < 1.3 {
			t.Errorf("the target %v became %v", plain[i].target, bold[i].target)
		}
	}
}
