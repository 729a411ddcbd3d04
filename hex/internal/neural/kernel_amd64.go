//go:build !purego

package neural

import "github.com/klauspost/cpuid/v2"

//go:generate go run -C gen . -o ../kernel_amd64.s

func vectorKernels() (all []*Kernel) {
	heads := heads{poolAVX2, projectAVX2, multiplyAVX2}
	const sums = 2 * tileCells // registers in a round of the peak
	if cpuid.CPU.Supports(cpuid.AVX2, cpuid.AVX512F, cpuid.AVX512BW, cpuid.AVX512VL, cpuid.AVX512VNNI) {
		all = append(all, &Kernel{"avx512", vector(wideSums, convolveAVX512, convolveTwoAVX512), heads, peakAVX512, sums * 64})
	}
	if cpuid.CPU.Supports(cpuid.AVX2) {
		all = append(all, &Kernel{"avx2", vector(narrowSums, convolveAVX2, nil), heads, peakAVX2, sums * 32})
	}
	return append(all, &Kernel{"sse2", vector(wideWeights, convolveSSE2, nil), plain.heads, peakSSE2, sums * 8})
}

//go:noescape
func convolveAVX512(j *job, s *slab)

//go:noescape
func convolveTwoAVX512(j *job, s *slab)

//go:noescape
func convolveAVX2(j *job, s *slab)

//go:noescape
func convolveSSE2(j *job, s *slab)

//go:noescape
func poolAVX2(out *summary, cells []activations)

//go:noescape
func projectAVX2(out []int32, weights *values, cells []activations)

//go:noescape
func multiplyAVX2(out, weights, in []float32)

func peakAVX512(rounds int)
func peakAVX2(rounds int)
func peakSSE2(rounds int)
