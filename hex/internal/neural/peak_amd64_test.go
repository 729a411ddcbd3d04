//go:build !purego

package neural

import "testing"

// Goal: half of the peak, counting a whole evaluation with its inputs and heads.
func BenchmarkShareOfPeak(b *testing.B) {
	if len(Kernels) == 1 {
		b.Skip("needs AVX2")
	}
	const rounds = 100_000
	e, position, j := NewEvaluator(BuiltIn()), middleGame(), new(Output)
	var peak, whole float64
	for b.Loop() {
		peak += timed(1, func() { peakAVX2(rounds) }) / (rounds * peakRound)
		whole += timed(10, func() { e.Evaluate(position, j) }) / float64(121*e.Network.MultiplyAdds())
	}
	b.ReportMetric(float64(b.N)/peak/1e9, "peak-GMAC/s")
	b.ReportMetric(peak/whole, "share")
}
