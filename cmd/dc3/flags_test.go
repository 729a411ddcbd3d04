package main

import (
	"flag"
	"strings"
	"testing"
	"time"
)

func TestDepthIsNotCutByTheDefaultTime(t *testing.T) {
	for line, want := range map[string]time.Duration{"": 2 * time.Second, "-depth 30": 0, "-depth 30 -time 2s": 2 * time.Second} {
		flags := flag.NewFlagSet("", flag.ContinueOnError)
		settings := playerFlags(flags, "2s", "")
		err := flags.Parse(strings.Fields(line))
		if _, limits := settings(); err != nil || limits.Time != want {
			t.Errorf("%q gave %v, %v; want %v", line, limits.Time, err, want)
		}
	}
}
