package neural

import (
	_ "embed"
	"sync"
)

// These are quantised from weights.pt and teacher.pt in hex/selfplay.
var (
	//go:embed network.bin
	small []byte
	//go:embed large.bin
	large []byte
)

// Small returns the built-in network for work that wants many evaluations more than good
// ones: the solver's, alpha-beta's, and that of small boards and lower levels.
var Small = builtIn(small)

// Large returns the one that the engine otherwise plays with. It is about four times slower.
var Large = builtIn(large)

func builtIn(data []byte) func() *Network {
	return sync.OnceValue(func() *Network {
		n, err := Parse(data)
		if err != nil {
			panic("a built-in network is damaged: " + err.Error())
		}
		return n
	})
}
