//go:build !unix

package selfplay

import "time"

func cpuTime() (used time.Duration, known bool) { return 0, false }
