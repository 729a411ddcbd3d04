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

func TestDenseSGFTakesLittleMemory(t *testing.T) {
	const start, room = "(;GM[11]SZ[5];B[a1]", 4<<20 - 50
	nested := func(node string) string {
		depth := room / (len(node) + 2)
		return strings.Repeat("("+node, depth) + strings.Repeat(")", depth)
	}
	for _, body := range []string{
		"C" + strings.Repeat("[]", room/2), strings.Repeat(";C[]", room/4), strings.Repeat("(;)", room/3), nested(";"),
		"(;W[b1])" + nested(";B[]"), "(;W[b1])(;W" + strings.Repeat("[]", room/2) + ")",
	} {
		d := newDesk(t, "dense.sgf", start+body+")")
		d.run("", "hex analyze -playouts 1 dense.sgf").under("-d 200000").ends(0, "best move", "^$")
		// This room is 20 times the file's size.
		d.run("", "hex review -hash 1 -playouts 1 -o reviewed.sgf dense.sgf").withRoom(80).ends(0, "unfinished", "")
	}
	d := newDesk(t, "large.sgf", strings.Repeat(start+")", 2<<20))
	d.run("", "hex analyze -game 1 large.sgf").under("-d 200000").ends(1, "^$", `^hex analyze: cannot read large.sgf: it needs \d+ MB of memory`)
}
