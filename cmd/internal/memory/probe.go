package memory

// mappable returns how many of some bytes the system grants now, to a megabyte.
// It finds the limits that are not stated, such as Solaris's swap and Linux's
// strict overcommit. The pages are never touched, so they cost nothing.
func mappable(bytes int64) int64 {
	if canMap(bytes) {
		return bytes
	}
	granted, refused := int64(0), bytes
	for refused-granted > MB {
		if middle := (granted + refused) / 2; canMap(middle) {
			granted = middle
		} else {
			refused = middle
		}
	}
	return granted
}
