//go:build unix && !race

package search

import "golang.org/x/sys/unix"

// Reserve returns zeroed memory for tables that hold no pointers. Where the system can
// map it, a page costs nothing until it is touched, and a refusal is only an error.
// Go's allocator would end the program, and may clear gigabytes under a running clock.
func Reserve(bytes int) (memory []byte, release func() error, err error) {
	memory, err = unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, nil, err
	}
	return memory, func() error { return unix.Munmap(memory) }, nil
}
