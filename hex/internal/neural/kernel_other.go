//go:build !amd64

package neural

func assemblyKernels() []*Kernel { return nil }
