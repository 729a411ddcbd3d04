//go:build !unix

package cli

// Only Unix ends a process for writing to a closed pipe.
func outliveStderr() {}
