//go:build !unix

package arena

import "os"

func lock(*os.File) bool { return true }
