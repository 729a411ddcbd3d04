//go:build unix

package selfplay

import (
	"syscall"
	"time"
)

// cpuTime returns what this process has used, with those of its children that have ended.
func cpuTime() (used time.Duration, known bool) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		if syscall.Getrusage(who, &usage) != nil {
			return 0, false
		}
		used += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return used, true
}
