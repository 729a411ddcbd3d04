//go:build unix

package memory

import (
	"math"

	"golang.org/x/sys/unix"
)

func canMap(bytes int64) bool {
	if bytes > math.MaxInt {
		return false
	}
	pages, err := unix.Mmap(-1, 0, int(bytes), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	return err == nil && unix.Munmap(pages) == nil
}
