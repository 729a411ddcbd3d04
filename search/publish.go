//go:build (amd64 || arm64) && !race

package search

import (
	"sync/atomic"
	"unsafe"
)

// publish stores a word whose readers need no order among stores. These processors never
// tear an aligned word, and an atomic store would wait for the line to leave the other cores.
func publish(word *atomic.Uint64, value uint64) { *(*uint64)(unsafe.Pointer(word)) = value }
