package neural

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

func eachKernel(b *testing.B, run func(b *testing.B, k *Kernel)) {
	for _, k := range Kernels {
		b.Run(k.Name, func(b *testing.B) { run(b, k) })
	}
}

// wholeEvaluation returns one of an 11x11 middle game, with its input planes.
func wholeEvaluation(n *Network, k *Kernel) func() {
	e, planes, out := &Evaluator{Network: n, Kernel: k}, PlanesOf(middleGame()), new(Output)
	return func() { e.Evaluate(planes(), out) }
}

// shortest takes turns at the works, and returns each one's least time in seconds. That
// leaves out what else the machine was doing.
func shortest(b *testing.B, works ...func()) []float64 {
	least := make([]float64, len(works))
	for i := range least {
		least[i] = math.Inf(1)
	}
	for b.Loop() {
		for i, work := range works {
			for range 4 {
				start := time.Now()
				work()
				least[i] = min(least[i], time.Since(start).Seconds())
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	return least
}

// BenchmarkStart is what a new process pays to use both networks.
func BenchmarkStart(b *testing.B) {
	eachKernel(b, func(b *testing.B, k *Kernel) {
		for b.Loop() {
			mustParse(b, small).packedFor(k)
			mustParse(b, large).packedFor(k)
		}
	})
}

func BenchmarkEvaluate(b *testing.B) {
	eachKernel(b, func(b *testing.B, k *Kernel) {
		for evaluate := wholeEvaluation(Small(), k); b.Loop(); {
			evaluate()
		}
	})
}

// BenchmarkKernels gives each kernel's speed, its ratio to avx2 or else to the fastest,
// and its share of what the core can multiply and add. Targets: avx512 1.6, sse2 0.2 and
// plain 0.04 of avx2.
func BenchmarkKernels(b *testing.B) {
	const rounds = 10_000
	var works []func()
	var base int
	for i, k := range Kernels {
		works = append(works, wholeEvaluation(Small(), k), wholeEvaluation(Large(), k), func() {
			if k.peak != nil {
				k.peak(rounds)
			}
		})
		if k.Name == "avx2" {
			base = i
		}
	}
	took := shortest(b, works...)
	for i, k := range Kernels {
		b.ReportMetric(1/took[3*i], k.Name+"-evals/s")
		b.ReportMetric(1/took[3*i+1], k.Name+"-large-evals/s")
		b.ReportMetric(took[3*base]/took[3*i], k.Name+"-ratio")
		if k.peak != nil {
			peak := rounds * float64(k.peakRound) / took[3*i+2]
			b.ReportMetric(peak/1e9, k.Name+"-peak-GMAC/s")
			b.ReportMetric(121*float64(Small().MultiplyAdds())/took[3*i]/peak, k.Name+"-share")
		}
	}
}

// BenchmarkBoards gives the network's time for each cell, as a ratio to that on 11x11.
func BenchmarkBoards(b *testing.B) {
	sides := []int{11, 7, 9, 13, 15, 19}
	var works []func()
	for _, side := range sides {
		e, g, out := NewEvaluator(Small()), noise(rand.New(rand.NewPCG(9, 9)), side, side, anyInput), new(Output)
		works = append(works, func() { e.Evaluate(g, out) })
	}
	took := shortest(b, works...)
	for i, side := range sides {
		b.ReportMetric(took[i]/float64(side*side)/(took[0]/121), fmt.Sprintf("%dx%[1]d", side))
	}
}
