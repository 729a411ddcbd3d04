//go:build !unix || race

package search

// Reserve returns zeroed memory for tables. It takes the heap, which is all that the race detector sees.
func Reserve(bytes int) (memory []byte, release func() error, err error) {
	return make([]byte, bytes), func() error { return nil }, nil
}
