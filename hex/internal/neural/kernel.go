package neural

import (
	"fmt"
	"os"
	"strings"
	"sync"
)

// Kernel is one implementation of the arithmetic. All give the same bits.
type Kernel struct {
	Name string
	// pack lays out a network's weights to suit the kernel.
	pack func(layers []layer) convolver
	heads
	// peak does rounds of peakRound multiply-adds in registers alone, as the measure
	// of what a core can do. The plain kernel has none.
	peak      func(rounds int)
	peakRound int
}

// convolver is a kernel with a network's weights.
type convolver struct {
	arrange func(j *job, columns, rows int)
	// convolve does a job with a layer's weights, and may change the job's slices.
	convolve func(layer int, j *job)
}

// heads is the work besides the convolutions, a slab at a time. Cells come in fours.
type heads struct {
	pool func(out *summary, cells []activations)
	// project adds each cell's dot product with the weights to out.
	project func(out []int32, weights *values, cells []activations)
	// multiply adds weights times inputs to out, an input at a time and never fused.
	// Each input's weights are len(out) long.
	multiply func(out, weights, in []float32)
}

// summary holds each channel's sum over the board, and its maximum.
type summary struct {
	sums    [slabChannels]uint16 // 19x19 reaches 45,847
	highest activations
}

// Kernels lists those that this processor can run, the fastest first.
var Kernels = append(vectorKernels(), &plain)

const kernelVariable = "BITPLY_KERNEL"

// Chosen returns the kernel that BITPLY_KERNEL names, or else the fastest. If this
// processor has none of that name, it returns an error too.
var Chosen = sync.OnceValues(func() (*Kernel, error) { return choose(os.Getenv(kernelVariable)) })

func choose(name string) (*Kernel, error) {
	var names []string
	for _, k := range Kernels {
		if wanted := strings.TrimSpace(name); wanted == "" || strings.EqualFold(wanted, k.Name) {
			return k, nil
		}
		names = append(names, k.Name)
	}
	return Kernels[0], fmt.Errorf("%s is %q, but the kernels that can run here are: %s", kernelVariable, name, strings.Join(names, ", "))
}
