package cmd

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

var (
	soak     = flag.Duration("soak", 0, "how long to analyse, for the test of the live board's memory")
	soakHash = flag.Int("soak-hash", 64, "the -hash of that test")
)

// peakMB returns the most memory that the board has had resident.
func (b liveBoard) peakMB() (mb int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", b.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	if _, err := fmt.Sscan(rest, &mb); err != nil {
		b.t.Fatalf("the board is gone: %v\n%s", err, &b.stderr)
	}
	return mb >> 10
}

// One tab stays on one position of 13x13, and another moves on every few seconds.
func TestLongAnalysisStaysWithinItsMemory(t *testing.T) {
	if *soak == 0 {
		t.Skip("needs -soak, such as 1h")
	}
	b := startBoard(t, fmt.Sprint("hex web -port 0 -hash ", *soakHash))
	ctx, cancel := context.WithTimeout(t.Context(), *soak)
	defer cancel()
	staying := make(chan uint64)
	go func() { staying <- b.analyse(ctx, "#13,c2j10d10e4") }()
	var moving uint64
	for i, logged := 0, time.Now(); ctx.Err() == nil; i++ {
		look, stop := context.WithTimeout(ctx, 5*time.Second)
		moving += b.analyse(look, fmt.Sprintf("#13,c2j10%c%d", 'a'+i%13, 3+i/13%7))
		if stop(); time.Since(logged) > *soak/10 {
			logged = time.Now()
			t.Logf("%d positions, %d nodes in the second tab: at most %d MB", i+1, moving, b.peakMB())
		}
	}
	nodes, peak := <-staying, b.peakMB()
	if t.Logf("%d and %d nodes in %v: at most %d MB", nodes, moving, *soak, peak); peak > *soakHash+100 || nodes == 0 || moving == 0 {
		t.Errorf("want both tabs to be served within %d MB", *soakHash+100)
	}
}
