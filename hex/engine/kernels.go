package engine

import (
	"strings"
	"time"

	"bitply/hex/internal/neural"
	"bitply/hex/internal/tree"
	"bitply/hex/rules"
)

// Kernel names the code that runs the network: the one that the environment variable
// BITPLY_KERNEL names, or else the fastest for this processor.
func Kernel() string {
	k, err := neural.Chosen()
	if err != nil {
		return "none (" + err.Error() + ")"
	}
	return k.Name
}

// KernelSpeed is a kernel's whole evaluations a second, input planes included.
type KernelSpeed struct {
	Name      string
	PerSecond float64
}

// KernelSpeeds times each kernel that this processor can run, with the built-in network on
// an 11x11 middle game. The kernels take short turns for about so long in all, and each
// one's best turn counts, so a busy machine changes the result little.
func KernelSpeeds(within time.Duration) []KernelSpeed {
	const turn = 2 * time.Millisecond
	p := rules.NewPosition(rules.Square(11))
	for name := range strings.FieldsSeq("c2 f6 d7 e7 c9 d9 h5 g8 i7 h3 e4 f4 j3 i9 b6 d5") {
		cell, _ := p.Size().ParseName(name)
		p = p.After(cell)
	}
	b, grid, out := tree.CoreFor(p.Size()).Filled(p), new(neural.Grid), new(neural.Output)
	speeds, evaluators := make([]KernelSpeed, len(neural.Kernels)), make([]neural.Evaluator, len(neural.Kernels))
	for i, k := range neural.Kernels {
		speeds[i].Name, evaluators[i].Network, evaluators[i].Kernel = k.Name, neural.Small(), k
	}
	for end, more := time.Now().Add(within), true; more; more = time.Now().Before(end) {
		for i := range evaluators {
			start, count := time.Now(), 0
			for ; count == 0 || time.Since(start) < turn; count++ {
				b.Planes(grid)
				evaluators[i].Evaluate(grid, out)
			}
			speeds[i].PerSecond = max(speeds[i].PerSecond, float64(count)/time.Since(start).Seconds())
		}
	}
	return speeds
}
