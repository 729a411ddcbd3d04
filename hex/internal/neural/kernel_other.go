//go:build !amd64 || purego

package neural

func vectorKernels() []*Kernel { return nil }
