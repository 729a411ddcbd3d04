package engine

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/internal/core/side11"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
	"bitply/search"
)

// Target: 75% of the rate at which the network alone evaluates the same position.
func BenchmarkPlayouts(b *testing.B) {
	middle := after(11, "a3", "g5", "e6", "e7", "g6", "f6", "f5", "h3", "i4", "h5", "c8", "d6", "b7", "d9", "b10", "b9")
	for name, network := range map[string]*neural.Network{"small": neural.Small(), "large": neural.Large()} {
		b.Run(name+"/opening", func(b *testing.B) { playouts(b, network, after(11, "c2", "f6")) })
		b.Run(name+"/middle", func(b *testing.B) { playouts(b, network, middle) })
	}
}

func playouts(b *testing.B, network *neural.Network, p rules.Position) {
	const evaluations = 2000
	root, evaluator, in, out := side11.New(p), neural.NewEvaluator(network), new(side11.Input), new(neural.Output)
	var playouts uint64
	var searching, evaluating time.Duration
	for b.Loop() {
		start := time.Now()
		e := newEngine(b, Options{Search: search.Options{Threads: 1, HashMB: search.DefaultHashMB}, NoBook: true})
		e.ownNetwork = network
		playouts += e.Search(b.Context(), p, analysis.Limits{Playouts: 2000}).Playouts
		e.Close()
		searched := time.Now()
		for range evaluations {
			in.Set(&root, root.Vulnerable())
			evaluator.Evaluate(&in.Grid, out)
		}
		searching, evaluating = searching+searched.Sub(start), evaluating+time.Since(searched)
	}
	rate := float64(playouts) / searching.Seconds()
	b.ReportMetric(rate, "playouts/s")
	b.ReportMetric(rate*evaluating.Seconds()/float64(b.N*evaluations), "of-evaluations")
}

// BenchmarkStateFile plays 11x11 with a new engine for each move, as the agent does.
// Target: loading and saving take under 3% of the time.
func BenchmarkStateFile(b *testing.B) {
	for _, c := range []struct {
		name    string
		time    time.Duration
		threads int
	}{{"200ms", 200 * time.Millisecond, 1}, {"tournament", 2700 * time.Millisecond, 0}} {
		b.Run(c.name, func(b *testing.B) {
			var carrying, thinking, worst time.Duration
			for b.Loop() {
				p, folder := after(11, "c2", "f6"), b.TempDir()
				for range 12 {
					e, path := newEngine(b, Options{Search: search.Options{Threads: c.threads, HashMB: search.DefaultHashMB}, NoBook: true}), filepath.Join(folder, p.Turn().String())
					start := time.Now()
					state, _ := os.ReadFile(path)
					_ = e.Restore(state, p.Size())
					a := e.Search(b.Context(), p, analysis.Limits{Time: c.time, Exhaustive: true})
					if err := os.WriteFile(path, e.Remember(), 0o644); err != nil {
						b.Fatal(err)
					}
					took := time.Since(start) - a.Elapsed
					carrying, thinking, worst, p = carrying+took, thinking+a.Elapsed, max(worst, took), p.After(a.Move)
					e.Close()
				}
			}
			b.ReportMetric(100*carrying.Seconds()/(carrying+thinking).Seconds(), "%-of-move")
			b.ReportMetric(100*worst.Seconds()/c.time.Seconds(), "%-of-worst-move")
		})
	}
}

// Target: a winning move in every proved position.
func BenchmarkPuzzles(b *testing.B) {
	var found, proved int
	for b.Loop() {
		for _, puzzle := range truth.Puzzles() {
			e := newEngine(b, Options{Search: search.Options{Threads: 1, HashMB: search.DefaultHashMB}})
			a := e.Search(b.Context(), puzzle.Position, analysis.Limits{Time: 950 * time.Millisecond})
			if puzzle.Winning.Has(a.Move) {
				found++
			}
			if a.Score.IsWin() {
				proved++
			}
			e.Close()
		}
	}
	b.ReportMetric(float64(found)/float64(b.N), "winning-moves")
	b.ReportMetric(float64(proved)/float64(b.N), "proofs")
}
