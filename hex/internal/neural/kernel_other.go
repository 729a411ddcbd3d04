//go:build !(amd64 || arm64) || purego

package neural

func vectorKernels() []*Kernel { return nil }
