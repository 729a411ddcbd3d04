//go:build !amd64 || purego

package neural

func assemblyKernels() []*Kernel { return nil }
