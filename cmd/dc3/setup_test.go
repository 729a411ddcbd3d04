package main

import (
	"strings"
	"testing"
	"time"

	"bitply/cmd/internal/cli"
)

func TestDepthIsNotCutByTheDefaultTime(t *testing.T) {
	for line, want := range map[string]time.Duration{"": 2 * time.Second, "-depth 30": 0, "-depth 30 -time 2s": 2 * time.Second} {
		s := newSetup(&cli.Flags{Args: strings.Fields(line)})
		s.playerFlags("2s", "")
		if s.Parse(); s.limits.Time != want {
			t.Errorf("%q gave %v, want %v", line, s.limits.Time, want)
		}
	}
}
