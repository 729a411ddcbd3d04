package selfplay

import (
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bitply/hex/internal/neural"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

func smallPlayer(side int, effort Effort) *player {
	return newPlayer(rules.Square(side), neural.NewEvaluator(neural.Small()), rand.New(rand.NewPCG(1, 1)), effort)
}

func (p *player) some(count int) (games []*game) {
	for g := range p.Games() {
		if games = append(games, g); len(games) == count {
			break
		}
	}
	return games
}

func after(size rules.Size, moves []rules.Cell) rules.Position {
	p := rules.NewPosition(size)
	for _, move := range moves {
		p = p.After(move)
	}
	return p
}

// lateStart returns random moves that leave so many cells empty, and a game that fill-in has not ended.
func (p *player) lateStart(empty int) []rules.Cell {
	for cells := slices.Collect(p.size.Cells().All()); ; {
		p.random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		if !p.line.set(cells[empty:]) {
			return cells[empty:]
		}
	}
}

func TestSearchFindsWinsInLatePositions(t *testing.T) {
	p := smallPlayer(5, Effort{Visits: 2000})
	for tested, brute := 0, (truth.Brute{}); tested < 40; {
		if position := after(p.size, p.lateStart(9)); brute.MoverWins(position) {
			tested++
			if tried, _ := p.search(p.size.Cells(), 2000); !(tried[0].Value > 0) || brute.MoverWins(position.After(tried[0].Move)) {
				t.Errorf("%v for %v on\n%v", tried, position.Turn(), position)
			}
		}
	}
}

// countingNetwork counts its evaluations.
type countingNetwork struct {
	*neural.Evaluator
	count int
}

func (n *countingNetwork) Evaluate(g *neural.Grid, out *neural.Output) {
	n.count++
	n.Evaluator.Evaluate(g, out)
}

func TestEarlierSearchesSaveMostEvaluations(t *testing.T) {
	network := &countingNetwork{Evaluator: neural.NewEvaluator(neural.Small())}
	g := newPlayer(rules.Square(9), network, rand.New(rand.NewPCG(1, 1)), Effort{Visits: 64}).Play([]rules.Cell{rules.CellAt(0, 2)})
	var visits int
	for _, turn := range g.Turns {
		for _, tried := range turn.Tried {
			visits += int(tried.Visits)
		}
	}
	if network.count == 0 || 3*network.count > 2*visits {
		t.Errorf("%d evaluations for %d visits", network.count, visits)
	}
}

func TestAnOverlookedMoveThatIsBetterGetsMostOfThePolicy(t *testing.T) {
	move := func(x int, prior float64, value float32, visits int) candidate {
		c := candidate{triedMove: triedMove{Move: rules.CellAt(x, 0)}, prior: prior, standsFor: 1}
		c.learn(value, visits)
		return c
	}
	// The third has been seen too little to be believed.
	tried, surprise := improved([]candidate{move(0, 0.9, -0.3, 30), move(1, 0.002, 0.3, 60), move(2, 0.0001, 0.9, 1), move(3, 0.09, 0, 0)}, 91)
	if len(tried) != 3 || tried[0].Move != rules.CellAt(1, 0) || tried[0].Share < 0.7 || tried[2].Share > 0.1 || surprise < 4 {
		t.Errorf("%v, with a surprise of %v", tried, surprise)
	}
}

// indifferent keeps a network's policy, and values all positions alike.
type indifferent struct{ *neural.Evaluator }

func (n indifferent) Evaluate(g *neural.Grid, out *neural.Output) {
	n.Evaluator.Evaluate(g, out)
	out.ValueLogit = 0
}

func TestUnlikelyMovesKeepTheirShareWhenAllMovesAreAlike(t *testing.T) {
	const unlikely, searches = 0.001, 400
	var priors, shares float64
	for seed := range uint64(searches) {
		p := newPlayer(rules.Square(9), indifferent{neural.NewEvaluator(neural.Small())}, rand.New(rand.NewPCG(seed, 1)), Effort{Visits: 36})
		p.line.set([]rules.Cell{rules.CellAt(0, 2)})
		prior := maps.Collect(p.line.moves())
		for _, own := range prior {
			if own < unlikely {
				priors += float64(own)
			}
		}
		tried, _ := p.search(p.size.Cells(), 36)
		for _, move := range tried {
			if prior[move.Move] < unlikely {
				shares += float64(move.Share)
			}
		}
	}
	if !(math.Abs(shares/priors-1) < 0.25) {
		t.Errorf("they have %.4f of the targets, and %.4f of the policy", shares/searches, priors/searches)
	}
}

// pathFinder likes the cells of short paths. It stands in for a network.
type pathFinder struct{}

func (pathFinder) Evaluate(g *neural.Grid, out *neural.Output) {
	first := g.Cells[g.Place(0, 0)]
	out.ValueLogit = (float32(first[neural.OneLength]) - float32(first[neural.OneLength+1])) / 32
	for place, cell := range g.Used() {
		out.Logits[place] = (float32(cell[neural.TwoSlack]) + float32(cell[neural.Nearness])) / 32
	}
}

func TestGamesGiveSoundSamples(t *testing.T) {
	count := 0
	for _, size := range []string{"6", "7x5", "12x5", "5x16"} {
		size, _ := rules.ParseSize(size)
		for _, g := range newPlayer(size, pathFinder{}, rand.New(rand.NewPCG(2, 2)), Effort{Visits: 8}).some(4) {
			for _, p := range g.All(0) {
				s, found := p.Sample(make([]byte, p.SampleBytes()))
				if !found {
					t.Fatalf("turn %d of %v has no sample", p.turn, g.Moves)
				}
				count++
				checkSample(t, p, s)
			}
		}
	}
	if count < 50 {
		t.Errorf("only %d samples", count)
	}
}

func checkSample(t *testing.T, p example, s sample) {
	var total float64
	for i := range s.Columns * s.Rows {
		if s.Open(i) {
			total += s.Share(i)
		}
	}
	// The opponent's last stone is where the policy's rows would have it.
	if grid := s.Grid(); p.turn > 0 {
		x, y := p.game.Moves[p.turn-1].XY()
		if p.turn%2 == 1 {
			x, y = y, x
		}
		if grid.Cells[grid.Place(x, y)][neural.Stones+1] == 0 {
			t.Fatalf("turn %d of %v lacks its last stone", p.turn, p.game.Moves)
		}
	}
	if end := len(p.game.Moves); p.game.Result(p.turn)*p.game.Turns[end].Value != float32(1-(end-p.turn)%2*2) {
		t.Fatalf("turn %d of %v has the result %v", p.turn, p.game.Moves, p.game.Result(p.turn))
	}
	want := 1.0
	if p.turn == len(p.game.Moves) {
		want = 0
	}
	if !(math.Abs(total-want) < 1e-3 && math.Abs(float64(s.Value())) <= 1.0001) {
		t.Fatalf("the policy sums to %v on the open cells, and the value is %v", total, s.Value())
	}
}

func TestSiblingsAreTheSearchedMovesThatWereNotPlayed(t *testing.T) {
	first, played, other := rules.CellAt(1, 2), rules.CellAt(3, 3), rules.CellAt(5, 1)
	tried := []triedMove{{played, 0.6, 0.5, 30}, {other, 0.3, 0.25, 5}, {rules.CellAt(4, 2), 0.1, -0.5, 3}}
	g := game{Size: must(rules.NewSize(8, 7)), Moves: []rules.Cell{first, played}, Turns: []turn{
		{Weight: 1, Value: -1, Exact: true, Tried: tried}, {Weight: 1, Value: 0.5, Tried: tried},
		{Weight: 1, Value: -1, Exact: true, Tried: tried[2:]},
	}}
	// It is what a game would give that had ended with that move.
	instead := game{Size: g.Size, Moves: []rules.Cell{first, other}, Turns: []turn{{}, {}, {Weight: 1, Value: -0.25}}}
	bytesOf := func(p example) []byte {
		s, _ := p.Sample(make([]byte, p.SampleBytes()))
		return s.Bytes
	}
	got, want := g.Siblings(0), instead.All(0)[0]
	if len(got) != 1 || got[0].gridShape != want.gridShape || !slices.Equal(bytesOf(got[0]), bytesOf(want)) || g.Moves[1] != played {
		t.Errorf("%+v, against %+v", got, want)
	}
}

func TestExactLabelsAgreeWithBruteForce(t *testing.T) {
	p, brute, solved := smallPlayer(5, Effort{Visits: 8, Expansions: 20}), truth.Brute{}, 0
	for range 40_000 {
		g := p.Play(p.lateStart(13))
		if len(g.Moves) == 12 {
			continue // connections settled it at once, as they do most
		}
		for i := 12; i < len(g.Turns); i++ {
			position, turn := after(g.Size, g.Moves[:i]), g.Turns[i]
			if !turn.Exact || (turn.Value == 1) != brute.MoverWins(position) {
				t.Fatalf("%v has the label %+v on\n%v", position.Turn(), turn, position)
			}
			if i < len(g.Moves) {
				if solved++; turn.Value == 1 && brute.MoverWins(position.After(turn.Tried[0].Move)) {
					t.Fatalf("%v loses on\n%v", turn.Tried[0].Move, position)
				}
			}
		}
		if solved >= 20 {
			return
		}
	}
	t.Errorf("only %d of the solver's labels were tested", solved)
}

func TestTargetsBlendLaterValuesAndForgiveExploring(t *testing.T) {
	a, b := rules.CellAt(0, 0), rules.CellAt(1, 0)
	g := game{Moves: []rules.Cell{a, b}, Turns: []turn{
		{Value: 0.2, Tried: []triedMove{{Move: b, Value: 0.2}, {Move: a, Value: -0.1}}},
		{Value: 0.5, Tried: []triedMove{{Move: b, Value: 0.5}}},
		{Value: -1, Exact: true},
	}}
	for h, lambda := range map[hindsight]float64{0: 0.8, 1: 0.95} {
		second := 0.5 + lambda*(1-0.5)
		want := []float64{0.2 + lambda*(-second+0.3-0.2), second, -1}
		if got := g.Targets(h); !slices.EqualFunc(got, want, func(a float32, b float64) bool { return math.Abs(float64(a)-b) < 1e-6 }) {
			t.Errorf("%v, want %v", got, want)
		}
	}
}

// upset is a game that its only move loses, though the search found it even, and another move worse.
func upset() *game {
	played := rules.CellAt(3, 3)
	tried := []triedMove{{played, 0.7, 0, 30}, {rules.CellAt(5, 1), 0.2, -0.25, 8}, {rules.CellAt(4, 2), 0.1, -0.75, 8}}
	return &game{Size: rules.Square(7), Moves: []rules.Cell{played}, Turns: []turn{{Weight: 1, Tried: tried}, {Value: 1, Exact: true}}}
}

func TestAWideWindowLearnsMoreFromResults(t *testing.T) {
	// These are for the position, and for the opponent after each sibling.
	for earlier, want := range map[int][]float32{0: {-0.8, 0.25, 0.75}, 100e6: {-0.95, 0.25 + 0.7*0.95, 1}} {
		w := newWindow(t.TempDir(), 5e6)
		w.total = earlier
		if err := os.WriteFile(filepath.Join(w.folder, "1-a-1.games"), encodeGames([]*game{upset()}), 0o644); err != nil {
			t.Fatal(err)
		} else if err := w.refresh(); err != nil {
			t.Fatal(err)
		}
		near := func(p example, target float32) bool { return math.Abs(float64(p.target-target)) < 0.02 }
		if got := w.byShape[gridShape{7, 7}]; !slices.EqualFunc(got, want, near) {
			t.Errorf("after %d positions: %+v, want the targets %v", earlier, got, want)
		}
	}
}

func TestForksTryAnotherMoveWhereTheGameSwung(t *testing.T) {
	p, atSwing := smallPlayer(9, Effort{Visits: 8}), 0
	g := &game{Size: p.size}
	for i, value := range []float32{-0.9, 0.9, -0.9, -0.9, 0.9, -0.9} {
		played, other := rules.CellAt(i, 0), rules.CellAt(i, 1)
		g.Moves = append(g.Moves, played)
		g.Turns = append(g.Turns, turn{Value: value, Tried: []triedMove{{played, 0.8, value, 6}, {other, 0.2, value, 2}}})
	}
	g.Turns = append(g.Turns, turn{Value: 1, Exact: true})
	for range 100 {
		if slices.Equal(p.fork(g), []rules.Cell{g.Moves[0], rules.CellAt(1, 1)}) {
			atSwing++
		}
	}
	if atSwing < 90 {
		t.Errorf("%d of 100 forks were at the swing", atSwing)
	}
}

func BenchmarkGame(b *testing.B) {
	p, count := smallPlayer(11, Effort{Visits: 96, Expansions: 60}), 0
	for b.Loop() {
		count += p.Play(p.Start()).Positions()
	}
	b.ReportMetric(float64(count)/b.Elapsed().Seconds(), "positions/s")
}
