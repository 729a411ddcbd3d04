package memory

import (
	"strings"
	"testing"

	"bitply/search"
)

func TestFit(t *testing.T) {
	d := Demand{Engines: 1, Fixed: 2 * MB, PerThread: 2 * MB}
	asked := search.Options{HashMB: 4096, Threads: 16}
	for _, c := range []struct{ roomMB, hash, threads int }{
		{1 << 20, 4096, 16},
		{150, 94, 16},
		{51, 20, 9},
		{0, 1, 1},
	} {
		if got := d.fit(asked, int64(c.roomMB)*MB); got.HashMB != c.hash || got.Threads != c.threads {
			t.Errorf("%d MB: -hash %d -threads %d, want %d and %d", c.roomMB, got.HashMB, got.Threads, c.hash, c.threads)
		}
	}
}

func TestProbeFindsALimit(t *testing.T) {
	if !canMap(4 * MB) {
		t.Error("4 MB were refused")
	}
	if canMap(1 << 62) {
		t.Error("more was granted than there are addresses")
	}
}

func TestMoreThanAnyMachineHasIsRefused(t *testing.T) {
	if err := Require(1 << 50); err == nil || !strings.HasPrefix(err.Error(), "it needs 1207959558 MB of memory, but ") {
		t.Errorf("got %v", err)
	}
}
