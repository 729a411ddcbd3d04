package bench

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bitply/dc3"
	dc3engine "bitply/dc3/engine"
	"bitply/hex/analysis"
	hexengine "bitply/hex/engine"
	"bitply/hex/rules"
	"bitply/search"
)

func newDC3Engine(b *testing.B, threads int) *dc3engine.Engine {
	e, err := dc3engine.New(dc3engine.Options{Search: search.Options{Threads: threads}})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { e.Close() })
	return e
}

// undecidedPositions walks at random, and keeps positions that 12 plies do not settle.
func undecidedPositions(b *testing.B, board dc3.Board, count int) (positions []dc3.Position) {
	e, random := newDC3Engine(b, 1), rand.New(rand.NewPCG(1, 2))
	for p := board.Start(); len(positions) < count; {
		moves := p.AppendMoves(nil)
		if p = p.After(moves[random.IntN(len(moves))]); p.Outcome().Over() {
			p = board.Start()
		} else if !slices.Contains(positions, p) && !e.Search(b.Context(), dc3.NewGame(p), dc3engine.Limits{Depth: 12}).Score.Proved() {
			positions = append(positions, p)
		}
	}
	return positions
}

type tally struct {
	nodes   uint64
	elapsed time.Duration
}

func (t tally) rate() float64 { return float64(t.nodes) / t.elapsed.Seconds() }

// compareThreads alternates one thread with two, so that both meet the same noise.
func compareThreads(b *testing.B, positions int, think func(position, threads int) tally) {
	var sums [3]tally
	for b.Loop() {
		for position := range positions {
			for threads := 1; threads <= 2; threads++ {
				t := think(position, threads)
				sums[threads] = tally{sums[threads].nodes + t.nodes, sums[threads].elapsed + t.elapsed}
			}
		}
	}
	b.ReportMetric(sums[1].rate(), "nodes/s-1-thread")
	b.ReportMetric(sums[2].rate(), "nodes/s-2-threads")
	b.ReportMetric(sums[2].rate()/sums[1].rate(), "rate-gain")
	b.ReportMetric(sums[1].elapsed.Seconds()/sums[2].elapsed.Seconds(), "time-to-depth-gain")
}

// Targets: a rate gain of 1.8, and a time-to-depth gain of 1.3.
func BenchmarkDC3Threads(b *testing.B) {
	for board, depth := range []int{dc3.Small: 40, dc3.Large: 13} {
		b.Run(fmt.Sprintf("%v/depth=%d", dc3.Board(board), depth), func(b *testing.B) {
			positions := undecidedPositions(b, dc3.Board(board), 50)
			engines := []*dc3engine.Engine{1: newDC3Engine(b, 1), 2: newDC3Engine(b, 2)}
			compareThreads(b, len(positions), func(position, threads int) tally {
				engines[threads].Forget()
				a := engines[threads].Search(b.Context(), dc3.NewGame(positions[position]), dc3engine.Limits{Depth: depth})
				return tally{a.Nodes, a.Elapsed}
			})
		})
	}
}

// The public engines are measured from the start; depth 11 is the fastest one's own.
func BenchmarkDC3Start(b *testing.B) {
	for _, c := range []struct {
		board dc3.Board
		depth int
	}{{dc3.Small, 11}, {dc3.Small, 24}, {dc3.Large, 15}} {
		for threads := 1; threads <= 2; threads++ {
			b.Run(fmt.Sprintf("%v/depth=%d/threads=%d", c.board, c.depth, threads), func(b *testing.B) {
				e := newDC3Engine(b, threads)
				var nodes uint64
				for b.Loop() {
					b.StopTimer()
					e.Forget()
					b.StartTimer()
					nodes += e.Search(b.Context(), dc3.NewGame(c.board.Start()), dc3engine.Limits{Depth: c.depth}).Nodes
				}
				b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
			})
		}
	}
}

// Target for the best-first search: a rate gain of 1.8.
func BenchmarkHexThreads(b *testing.B) {
	random := rand.New(rand.NewPCG(3, 4))
	positions := make([]rules.Position, 50)
	for i := range positions {
		positions[i] = rules.NewPosition(rules.Square(11))
		for _, n := range random.Perm(49)[:4+i%12] {
			positions[i] = positions[i].After(rules.CellAt(2+n%7, 2+n/7))
		}
	}
	for name, limits := range map[string]analysis.Limits{"mcts": {Playouts: 1000}, "alphabeta": {Depth: 16}} {
		b.Run(name, func(b *testing.B) {
			compareThreads(b, len(positions), func(position, threads int) tally {
				e, err := hexengine.New(hexengine.Options{Search: search.Options{Threads: threads, HashMB: 16}})
				if err != nil {
					b.Fatal(err)
				}
				defer e.Close()
				a := e.Search(b.Context(), positions[position], limits)
				return tally{cmp.Or(a.Playouts, a.Nodes), a.Elapsed}
			})
		})
	}
}
