//go:build !unix

package child

import "os/exec"

// guard does nothing without Unix process groups: only the program itself is
// killed, and only by an arena that ends in order.
type guard struct{}

func guardGroup(*exec.Cmd) (*guard, error) { return &guard{}, nil }

func guardFolder(string) (*guard, error) { return &guard{}, nil }

func (*guard) kill() {}
