package memory

import (
	"math"

	"golang.org/x/sys/unix"
)

// known returns the physical memory, beyond which macOS maps without complaint.
func known(int64) room {
	bytes, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		bytes = math.MaxInt64
	}
	return room{int64(bytes), "this machine"}
}
