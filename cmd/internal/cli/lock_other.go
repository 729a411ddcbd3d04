//go:build !unix

package cli

// Windows itself refuses to replace a file that is open.
func isLocked(string) bool { return false }

func lock(string) (unlock func()) { return func() {} }
