//go:build !purego

package neural

import (
	"github.com/klauspost/cpuid/v2"

	"bitply/hex/internal/planes"
)

func assemblyKernels() []*Kernel {
	if !cpuid.CPU.Supports(cpuid.AVX2) {
		return nil
	}
	return []*Kernel{{"AVX2", widenAVX2, convolveAVX2, poolAVX2, projectAVX2, multiplyAVX2}}
}

//go:noescape
func widenAVX2(out *activations, in *padded, cells int)

//go:noescape
func convolveAVX2(l *layer, bias *[channels]int16, in, out *activations, sum *stream, cells []int32)

//go:noescape
func poolAVX2(out *summary, in *activations, cells []int32)

//go:noescape
func projectAVX2(out *[planes.MostPlaces]int32, weights *[channels]int16, in *activations, cells []int32)

//go:noescape
func multiplyAVX2(out *[hidden]float32, weights *[pooled][hidden]float32, in *[pooled]float32)

// peakAVX2 does rounds of peakRound multiply-adds in registers alone, as the
// benchmark's measure of what the core can do.
func peakAVX2(rounds int)

const peakRound = 12 * 32
