package cmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAgent(t *testing.T) {
	run(t, "tagline\n", "hex").ends(0, "^[ -~]{1,255}\n$", "^$")
	run(t, "\xff\xfet\x00a\x00g\x00l\x00i\x00n\x00e\x00", "hex").ends(0, "^bitply", "^$")
	run(t, "move\nf\n1 1\n20 20\n", "hex").ends(2, "^$", "^hex: line 4: [^\n]*20x20[^\n]* to 19\n$")
	run(t, "move\nf\n1 1\n3 3\n- - -\n- X -\n- - -\n", "hex -time 200ms").ends(0, "^([13] [123]|2 [13])\n$", "^$")
	// Player 2, with fewer stones, wins only by the leaning diagonal.
	run(t, "move\nf\n8 2\n3 3\n2 1 1\n1 2 1\n- 1 -\n", "hex").ends(0, "^3 3\n$", "^$")
}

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
	run(t, "move\nf\n8 2\n3 3\n2 1 1\n1 2 1\n- 1 -\n", "hex analyze -").ends(0, "the tournament's.*best move: +3 3", "^$")
	run(t, "", "hex analyze -depth 2 https://hexworld.org/board/#11r9c1,b4:sh4g8").ends(0, `HTP.*for black, at depth 2\nbest move: +[a-k]\d`, "^$")
	run(t, "", "hex solve -json #6,a1").ends(0, `"result":"win","winner":"white"`, "")
	run(t, "", "hex solve -json -time 10ms #11,a1").ends(0, `"move":"","result":"unknown"`, "")
}

func TestHexPlayAndHTP(t *testing.T) {
	file := filepath.Join(t.TempDir(), "game.sgf")
	run(t, "z9\nb 2\nb2\nundo\nundo\nhint\nc1\nquit\n", "hex play -board 3 -save", file).
		ends(0, "off the 3x3 board.*black plays b2.*white plays.*occupied.*no move of yours.*Hint: .*unfinished", "^$")
	run(t, "loadsgf "+file+"\nplay b c1\n", "hex htp").ends(0, `^= \n\n\? illegal move`, "^illegal move: cell c1 is occupied\n$")
	run(t, "", "hex play -board 5 -black best -white beginner").ends(0, "Game over: black wins", "^$")
}
