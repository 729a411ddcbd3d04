package cli

import (
	"os"

	"github.com/gofrs/flock"
)

// isLocked reports whether a running match or game holds the file, even one of this process.
func isLocked(path string) bool {
	probe := flock.New(path, flock.SetFlag(os.O_RDWR))
	defer probe.Close()
	free, err := probe.TryLock()
	return !free && err == nil
}

// lock marks a file as in use until unlock. The lock is a shared one, since on Windows any
// other would keep readers out. Where locks are not supported, the game goes ahead without.
func lock(path string) (unlock func()) {
	held := flock.New(path, flock.SetFlag(os.O_RDONLY))
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		_ = held.RLock()
	}
	return func() { held.Close() }
}
