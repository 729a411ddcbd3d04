package search

import "unsafe"

// Carve takes a slice off the front of memory, which must be aligned for a T. A T must hold no pointers.
func Carve[T any](memory *[]byte, count int) []T {
	first := (*T)(unsafe.Pointer(unsafe.SliceData(*memory)))
	*memory = (*memory)[count*int(unsafe.Sizeof(*first)):]
	return unsafe.Slice(first, count)
}
