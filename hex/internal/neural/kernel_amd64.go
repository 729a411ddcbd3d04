//go:build !purego

package neural

import "github.com/klauspost/cpuid/v2"

//go:generate go run -C gen . -o ../kernel_amd64.s

func vectorKernels() (all []*Kernel) {
	heads := heads{poolAVX2, projectAVX2, multiplyAVX2}
	const sums = 2 * tileCells // registers in a round of the peak
	if cpuid.CPU.Supports(cpuid.AVX2, cpuid.AVX512F, cpuid.AVX512BW, cpuid.AVX512VL, cpuid.AVX512VNNI) {
		all = append(amxKernels(heads), &Kernel{"avx512", packAVX512, heads, peakAVX512, sums * 64})
	}
	if cpuid.CPU.Supports(cpuid.AVX2) {
		all = append(all, &Kernel{"avx2", vector(narrowSums, 1, convolveAVX2), heads, peakAVX2, sums * 32})
	}
	return append(all, &Kernel{"sse2", vector(wideWeights, 1, convolveSSE2), plain.heads, peakSSE2, sums * 8})
}

// packAVX512 takes cells in pairs where the layers are wide enough to repay combining their inputs.
func packAVX512(layers []layer) convolver {
	if layers[0].outputs > 2 {
		return packPairs(layers)
	}
	return vector(wideSums, 2, convolveAVX512)(layers)
}

//go:noescape
func convolveAVX512(j *job, s *slab)

//go:noescape
func convolvePairsAVX512(j *job, s *slab)

//go:noescape
func combineAVX512(out, in *activations, rows, pairs, pitch int)

//go:noescape
func finishAMX(j *job)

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
