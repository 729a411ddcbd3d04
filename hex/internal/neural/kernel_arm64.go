//go:build !purego

package neural

import "github.com/klauspost/cpuid/v2"

func vectorKernels() (all []*Kernel) {
	heads := heads{poolNEON, projectNEON, multiplyNEON}
	const sums = 4 * tileCells // registers in a round of the peak
	if cpuid.CPU.Supports(cpuid.ASIMDDP) {
		all = append(all, &Kernel{"neon-dot", vector(wideSums, 1, convolveDot), heads, peakDot, sums * 16})
	}
	return append(all, &Kernel{"neon", vector(narrowSums, 1, convolveNEON), heads, peakNEON, sums * 8})
}

//go:noescape
func convolveDot(j *job, s *slab)

//go:noescape
func convolveNEON(j *job, s *slab)

//go:noescape
func poolNEON(out *summary, cells []activations)

//go:noescape
func projectNEON(out []int32, weights *values, cells []activations)

//go:noescape
func multiplyNEON(out, weights, in []float32)

func peakDot(rounds int)
func peakNEON(rounds int)
