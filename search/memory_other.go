//go:build !unix || race

package search

// The race detector sees only the heap.
func allocate(bytes int) (memory []byte, release func() error, err error) {
	return make([]byte, bytes), func() error { return nil }, nil
}
