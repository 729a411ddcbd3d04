package cmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAgentNeedsNoEndOfInputAndKeepsItsState(t *testing.T) {
	request := "move\n" + filepath.Join(t.TempDir(), "my state") + "\n2 2\n6 6\n-----1" + strings.Repeat("\n------", 5)
	for _, progress := range []string{"^starting without the state file.*score win  nodes [1-9]", "^rules.*score win  nodes 0 "} {
		reader, writer, _ := os.Pipe()
		defer writer.Close()
		p := run(t, "", "hex -time 1m -v")
		p.Stdin = reader
		writer.WriteString(request)
		p.ends(0, `^\d \d\n$`, progress)
	}
}

func TestHexAnalyzeAndSolve(t *testing.T) {
	const game = "(;GM[11]SZ[3];B[a3];W[b1];B[b2];W[a1];B[c1])"
	run(t, game, "hex analyze -json -move 4 -").ends(0, `"coordinates":"htp".*"move":"c1","result":"win"`, "^$")
	run(t, game, "hex analyze -").ends(0, "black has won", "^$")
	run(t, game, "hex analyze -move 9 -").ends(2, "^$", "no move 9")
	run(t, "", "hex analyze -depth 2 https://hexworld.org/board/#11r9c1,b4:sh4g8").ends(0, `HTP.*for black, at depth 2\nbest move: +[a-k]\d`, "^$")
	run(t, "", "hex solve -json #6,a1").ends(0, `"result":"win","winner":"white"`, "")
	run(t, "", "hex solve -json -time 10ms #11,a1").ends(0, `"move":"","result":"unknown"`, "")
}
