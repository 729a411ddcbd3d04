//go:build !purego && !linux

package neural

// amxKernels returns none, since the kernel has been tested only under Linux.
func amxKernels(heads) []*Kernel { return nil }
