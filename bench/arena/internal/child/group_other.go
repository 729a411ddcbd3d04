//go:build !unix

package child

import "os/exec"

// group does nothing without Unix process groups: only the program itself is killed.
type group struct{}

func newGroup(*exec.Cmd) (*group, error) { return &group{}, nil }

func (*group) kill() {}
