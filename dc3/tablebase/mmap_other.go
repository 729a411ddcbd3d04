//go:build !unix

package tablebase

import "os"

// mapFile reads the whole file where there is no mmap.
func mapFile(path string) (image []byte, unmap func() error, err error) {
	image, err = os.ReadFile(path)
	return image, func() error { return nil }, err
}
