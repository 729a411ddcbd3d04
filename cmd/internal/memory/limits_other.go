//go:build !linux && !darwin

package memory

import "math"

// known leaves it to canMap: Solaris and Windows grant only what they can back.
func known(int64) room { return room{bytes: math.MaxInt64} }
