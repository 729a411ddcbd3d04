//go:build !purego

package neural

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// BenchmarkPairs gives the large network's speed with cells in pairs, as a ratio to single cells.
func BenchmarkPairs(b *testing.B) {
	k, err := choose("avx512")
	if err != nil {
		b.Skip("needs AVX-512")
	}
	singly, sides := *k, []int{11, 13, 14, 19}
	singly.pack = vector(wideSums, 2, convolveAVX512)
	var works []func()
	for _, side := range sides {
		for _, k := range []*Kernel{&singly, k} {
			e, g, out := &Evaluator{Network: Large(), Kernel: k}, noise(rand.New(rand.NewPCG(9, 9)), side, side, anyInput), new(Output)
			works = append(works, func() { e.Evaluate(g, out) })
		}
	}
	took := shortest(b, works...)
	for i, side := range sides {
		b.ReportMetric(took[2*i]/took[2*i+1], fmt.Sprintf("%dx%[1]d", side))
	}
}
