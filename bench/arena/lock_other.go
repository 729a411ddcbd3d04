//go:build !unix

package arena

import "os"

func lock(*os.File) bool { return true }

// orphaned is false on Windows, which does not let an open file be deleted.
func orphaned(*os.File) bool { return false }
