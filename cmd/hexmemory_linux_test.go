package cmd

import (
	"strings"
	"testing"
)

// Touching the pages of a large table is what would use up a short move.
func TestLargeHashCostsAShortMoveNothing(t *testing.T) {
	request := "move\nstate\n2 2\n11 11\n1----------" + strings.Repeat("\n-----------", 10)
	var peaks [2]int
	for i, hash := range []string{"8", "4096"} {
		peaks[i] = run(t, request, "hex -threads 1 -time 0.5s -hash "+hash).peak(0, `^\d+ \d+\n$`, "^$")
	}
	if peaks[1] > peaks[0]+40 {
		t.Errorf("it touched %d MB with the large table, and %d MB with the small one", peaks[1], peaks[0])
	}
}
