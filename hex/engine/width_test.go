package engine

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"bitply/hex/analysis"
	"bitply/hex/internal/core"
	"bitply/hex/internal/tree"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
	"bitply/search"
)

// scattered returns a position with so many random stones.
func scattered(name string, stones int) rules.Position {
	size, _ := rules.ParseSize(name)
	p, random := rules.NewPosition(size), rand.New(rand.NewPCG(uint64(stones), 1))
	for range stones {
		cells := slices.Collect(p.Empty().All())
		p = p.After(cells[random.IntN(len(cells))])
	}
	return p
}

// atWidth returns an engine that takes every board at one width, until the next call.
func atWidth(t *testing.T, c core.Engine) *Engine {
	tree.Cores = []core.Engine{c}
	t.Cleanup(func() { tree.Cores = widths })
	return newEngine(t, Options{Search: search.Options{Threads: 1, HashMB: 16}, NoBook: true})
}

var widths = tree.Cores

func TestEveryWidthSearchesAlike(t *testing.T) {
	for _, p := range []rules.Position{scattered("7", 2), scattered("9x8", 5), after(11, middleGame...), scattered("13", 14), scattered("15x14", 9)} {
		for _, limits := range []analysis.Limits{
			{Playouts: 250, Candidates: 5}, {Playouts: 60, Banned: rules.Cells{}.With(p.Empty().First())}, {Depth: 6, Nodes: 200},
		} {
			if testing.Short() && limits.Candidates > 0 && p.Size().Width() != 7 {
				continue
			}
			var want analysis.Result
			for _, w := range widths {
				if w.Width().MaxSide < p.Size().Width() {
					continue
				}
				got := atWidth(t, w).Search(t.Context(), p, limits)
				if got.Elapsed = 0; want.Nodes == 0 {
					want = got
				}
				if got.Nodes < 20 || !reflect.DeepEqual(got, want) {
					t.Errorf("at width %d, %+v\nin place of %+v on\n%v", w.Width().MaxSide, got, want, p)
				}
			}
		}
	}
}

func TestEveryWidthSolvesAlike(t *testing.T) {
	var nodes []uint64
	for _, w := range widths {
		nodes = append(nodes, atWidth(t, w).Prove(t.Context(), after(6, "b2"), analysis.Job{}).Nodes)
	}
	if nodes[0] < 20 || slices.Min(nodes) != slices.Max(nodes) {
		t.Errorf("the proofs took %v nodes", nodes)
	}
}

// One engine meets the widths in turn.
func TestWideAnswersAgreeWithBruteForce(t *testing.T) {
	random, e := rand.New(rand.NewPCG(5, 5)), newEngine(t, oneThread)
	for i := range 36 {
		size, _ := rules.NewSize(9+random.IntN(11), 9+random.IntN(11))
		p, brute := truth.LatePositionOn(random, size, 9), truth.Brute{}
		a := e.Search(t.Context(), p, []analysis.Limits{{Nodes: 10_000}, {Depth: 60}}[i%2])
		if !a.Score.Proved() || a.Score.IsWin() != brute.MoverWins(p) || p.Check(a.Move) != nil || a.Score.IsWin() && brute.MoverWins(p.After(a.Move)) {
			t.Fatalf("%+v is wrong for %v on\n%v", a, p.Turn(), p)
		}
	}
}

func TestWideGraphsCarryOverInTheStateFile(t *testing.T) {
	for _, p := range []rules.Position{after(13, "j4", "d10", "j10"), after(19, "p16", "d16", "p4", "e17")} {
		e, recalled := newEngine(t, oneThread), newEngine(t, oneThread)
		first := e.Search(t.Context(), p, analysis.Limits{Playouts: 400})
		state := e.Remember()
		if err := recalled.Restore(state, p.Size()); err != nil || state[8] != 3 {
			t.Fatalf("version %d: %v", state[8], err)
		}
		next := p.After(first.PV[0]).After(first.PV[1])
		visits := func(e *Engine) int {
			return e.Search(t.Context(), next, analysis.Limits{Playouts: 2, Candidates: 1}).Candidates[0].Visits
		}
		if kept, read := visits(e), visits(recalled); kept < 5 || read < kept-2 {
			t.Errorf("%v: %d visits in memory, and %d from the file", p.Size(), kept, read)
		}
		for _, side := range []int{11, 14, 18} {
			if recalled.Restore(state, rules.Square(side)) == nil {
				t.Errorf("the state of %v fits a side of %d", p.Size(), side)
			}
		}
	}
}

// Target: a playout costs at most 1.3 times 11x11's for each cell.
func BenchmarkWidePlayouts(b *testing.B) {
	phases := map[string]func(side int) rules.Position{
		"opening": func(side int) rules.Position { return after(side, "c2", "f6") },
		// The engine's own game, kept even, until an eighth of the board is filled.
		"middle": func(side int) rules.Position {
			e, p := newEngine(b, oneThread), after(side, "a3")
			for range side * side / 8 {
				moves := e.Search(b.Context(), p, analysis.Limits{Playouts: 100, Candidates: 3}).Candidates
				p = p.After(slices.MinFunc(moves, NearerEven).Move)
			}
			return p
		},
	}
	for name, position := range phases {
		b.Run(name, func(b *testing.B) {
			sides := []int{11, 13, 19}
			positions, seconds, playouts := make([]rules.Position, len(sides)), make([]float64, len(sides)), make([]float64, len(sides))
			for i, side := range sides {
				positions[i] = position(side)
			}
			for b.Loop() {
				for i, p := range positions {
					e := newEngine(b, Options{Search: search.Options{Threads: 1, HashMB: search.DefaultHashMB}, NoBook: true})
					a := e.Search(b.Context(), p, analysis.Limits{Playouts: 2000})
					seconds[i], playouts[i] = seconds[i]+a.Elapsed.Seconds(), playouts[i]+float64(a.Playouts)
					e.Close()
				}
			}
			perCell := func(i int) float64 { return seconds[i] / playouts[i] / float64(sides[i]*sides[i]) }
			for i, side := range sides {
				b.ReportMetric(playouts[i]/seconds[i], fmt.Sprint("playouts/s-", side))
				if i > 0 {
					b.ReportMetric(perCell(i)/perCell(0), fmt.Sprint("cost-per-cell-", side))
				}
			}
		})
	}
}
