package search

import "golang.org/x/sys/unix"

// adviseHugePages saves a TLB miss on most probes. A refusal costs only speed.
func adviseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
