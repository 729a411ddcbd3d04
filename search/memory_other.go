//go:build !unix

package search

func allocate(bytes int) (memory []byte, release func() error, err error) {
	return make([]byte, bytes), func() error { return nil }, nil
}
