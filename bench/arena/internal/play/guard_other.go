//go:build !unix

package play

import "syscall"

// guard does nothing without Unix process groups: only the program itself is
// killed, and only by an arena that ends in order.
type guard struct{}

func guardGroup() (*guard, error) { return nil, nil }

func (*guard) member() *syscall.SysProcAttr { return nil }

func guardFolder(string) (*guard, error) { return nil, nil }

func (*guard) kill() {}
