package cmd

import (
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestSearchAndPlayoutsFlags(t *testing.T) {
	const position = "#11,c2f6d7e7"
	first := run(t, "", "hex analyze -json -threads 1 -playouts 200", position).ends(0, `"source":"search".*"nodes":2\d\d`, "^$")
	seconds := regexp.MustCompile(`"seconds":[^,]*`)
	same := regexp.QuoteMeta(seconds.ReplaceAllString(first.stdout.String(), "SECONDS"))
	run(t, "", "hex analyze -json -threads 1 -playouts 200", position).ends(0, strings.Replace(same, "SECONDS", seconds.String(), 1), "^$")
	run(t, "", "hex analyze -search alphabeta -playouts 200", position).ends(0, "at depth [1-9]", "^$")
	run(t, "genmove b\n", "hex htp -time 1h -playouts 20").ends(0, `^= [a-k]\d`, "^$")
	run(t, "", "hex analyze -search best", position).ends(2, "^$", "mcts or alphabeta")
	run(t, "", "hex -playouts 0").ends(2, "^$", "from 1 to")
}

func TestHTPEndsWhenItsControllerHasGone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs poll")
	}
	replies, writer, _ := os.Pipe()
	p := run(t, "name\ndfpn-solve-state black\n", "hex htp -threads 1")
	p.Stdout = writer
	p.start()
	writer.Close()
	replies.Read(make([]byte, 100))
	replies.Close()
	// Solving the empty 11x11 board takes longer than any machine will last.
	defer time.AfterFunc(30*time.Second, func() { p.Process.Kill() }).Stop()
	p.ends(0, "", "^$")
}

func TestPipedScriptGetsEveryAnswer(t *testing.T) {
	run(t, "genmove b\ngenmove w\nname\n", "hex htp -time 300ms").ends(0, `^= [a-k]\d+\n\n= [a-k]\d+\n\n= bitply\n\n$`, "^$")
}

// The position is test 63 of Benzene's endgame.tst, rotated. The solver's usual share does not prove it.
func TestTheSolverGetsItsShareNearAProof(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	position, err := os.ReadFile("testdata/cases/33-won-endgame.sgf")
	if err != nil {
		t.Fatal(err)
	}
	run(t, string(position), "hex analyze -json -threads 1 -playouts 3500 -").ends(0, `"move":"e8","result":"win"`, "")
}
