package neural

import (
	_ "embed"
	"sync"
)

// builtIn is quantised from hex/train/weights.pt.
//
//go:embed network.bin
var builtIn []byte

// BuiltIn returns the network that the engine plays with.
var BuiltIn = sync.OnceValue(func() *Network {
	n, err := Parse(builtIn)
	if err != nil {
		panic("the built-in network is damaged: " + err.Error())
	}
	return n
})
