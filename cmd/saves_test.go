package cmd

import (
	"bufio"
	"io"
	"maps"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// desk is a working folder that several commands share.
type desk struct {
	t   *testing.T
	dir string
}

// newDesk takes names and texts in turn.
func newDesk(t *testing.T, files ...string) desk {
	d := desk{t, t.TempDir()}
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(d.dir, files[i]), []byte(files[i+1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return d
}

func (d desk) run(input, line string, more ...string) *process {
	p := run(d.t, input, line, more...)
	p.Dir = d.dir
	return p
}

// has takes every file's name and a pattern for its text, in turn.
func (d desk) has(files ...string) {
	d.t.Helper()
	unexpected := map[string]bool{}
	entries, _ := os.ReadDir(d.dir)
	for _, entry := range entries {
		unexpected[entry.Name()] = true
	}
	for i := 0; i < len(files); i += 2 {
		delete(unexpected, files[i])
		if text, err := os.ReadFile(filepath.Join(d.dir, files[i])); err != nil || !regexp.MustCompile("(?s)"+files[i+1]).Match(text) {
			d.t.Errorf("%s holds %.300q (%v), want %q", files[i], text, err, files[i+1])
		}
	}
	for name := range maps.Keys(unexpected) {
		d.t.Errorf("%s was left", name)
	}
}

func verbatim(text string) string { return "^" + regexp.QuoteMeta(text) + "$" }

const (
	hexByHand     = "hex play -board 5 -white human"
	dc3ByHand     = "dc3 play -black human"
	annotatedGame = "(;GM[11]SZ[5]C[my notes];B[a1](;W[b2])(;W[c3]))"
)

func TestSavedHexGameKeepsWhatItDoesNotContinue(t *testing.T) {
	d := newDesk(t, "game.sgf", annotatedGame, "game.1.sgf", "taken")
	d.run("c4\nd4\nundo\nundo\ne5\n", hexByHand+" -save game.sgf game.sgf").ends(0, "unfinished", "^The old game.sgf is kept as game.2.sgf.\n$")
	d.run("d1\nsave ./game.sgf\n", hexByHand+" -save game.sgf game.sgf").ends(0, "Saved to", "^$")
	const played = `C\[my notes\]\n;B\[a1\]\n\(;W\[b2\];B\[e5\];W\[d1\]\)\n\(;W\[c3\]\)\)`
	d.has("game.sgf", played, "game.1.sgf", "^taken$", "game.2.sgf", verbatim(annotatedGame))

	d.run("", hexByHand+" -save game.sgf -move 1 game.sgf").ends(0, "", "kept as game.3.sgf")
	d.run("c3\nsave game.sgf\nundo\nsave game.sgf\n", hexByHand).ends(0, "Saved.*Saved", "^[^\n]*kept as game.4.sgf.\n$")
	d.has("game.sgf", `PW\[human\]\)`, "game.1.sgf", "", "game.2.sgf", "", "game.3.sgf", played, "game.4.sgf", `B\[a1\]\)`)
}

func TestUndoKeepsAFileWhoseNotesItWouldLose(t *testing.T) {
	const header = "(;FF[4]GM[11]CA[UTF-8]AP[bitply:1]SZ[5]PB[a]PW[b]"
	for typed, saved := range map[string]string{
		"undo\n":     header + "\n;B[a1];W[b2]C[my note])\n",
		"undo\n\n":   header + "\n;B[a1]\n(;W[b2])\n(;W[c3]))\n",
		"c3\nquit\n": header + "RE[W+Time]\n;B[a1];W[b2])\n",
	} {
		d := newDesk(t, "g.sgf", saved)
		d.run(typed, hexByHand+" -save g.sgf g.sgf").ends(0, "", "^The old g.sgf is kept as g.1.sgf.\n$")
		d.has("g.sgf", `B\[a1\]`, "g.1.sgf", verbatim(saved))
	}
	d := newDesk(t, "g.sgf", header+"\n;B[a1]C[my note]IP[])\n")
	d.run("b2\nundo\nc3\n", hexByHand+" -save g.sgf g.sgf").ends(0, "", "^$")
	d.has("g.sgf", `C\[my note\];W\[c3\]`)
}

func TestSaveSGFTellsAnUndoFromANewGame(t *testing.T) {
	d := newDesk(t, "g.sgf", annotatedGame)
	const save = "savesgf g.sgf\n"
	d.run("loadsgf g.sgf\n"+save+"play b c3\n"+save+"play w d4\n"+save+"undo\n"+save+"undo\nplay b e5\n"+save+"clear_board\nplay b b1\n"+save+"undo\n"+save, "hex htp").
		ends(0, `^(= \n\n)+$`, "^The old g.sgf is kept as g.1.sgf.\nThe old g.sgf is kept as g.2.sgf.\n$")
	d.has("g.sgf", `SZ\[5\]\)`, "g.1.sgf", verbatim(annotatedGame), "g.2.sgf", `B\[a1\]\n\(;W\[b2\];B\[e5\]\)\n\(;W\[c3\]\)\)`)
}

func TestDC3LogKeepsWhatItDoesNotContinue(t *testing.T) {
	d := newDesk(t, "g.log", "my notes")
	d.run("11E\n51W\nundo\n", dc3ByHand+" -log g.log").ends(0, "unfinished", "^The old g.log is kept as g.1.log.\n$")
	d.run("53W\n", dc3ByHand+" -log g.log g.log").ends(0, "unfinished", "^$")
	d.run("13E\nsave g.log\n", dc3ByHand).ends(0, "Saved", "kept as g.2.log")
	d.has("g.log", "moves 13E\n$", "g.1.log", "^my notes$", "g.2.log", "moves 11E 53W\n$")

	const noted = "bitply dc3 log 1\n# my notes\nstart 0...1/1...0/0...1/1...0\nmoves 11E\n"
	d = newDesk(t, "g", noted)
	d.run("", dc3ByHand+" -log g g").ends(0, "", "kept as g.1")
	d.has("g", "moves 11E\n$", "g.1", verbatim(noted))
}

func TestConnectKeepsAnOlderLog(t *testing.T) {
	d := newDesk(t, "g.log", "my notes")
	d.run("", "dc3 connect -log g.log", oneMoveServer(t), "g", "white").ends(1, "", "kept as g.1.log")
	d.has("g.log", "moves (11E|54W)", "g.1.log", "^my notes$")
}

// oneMoveServer echoes a hello and a move, and hangs up.
func oneMoveServer(t *testing.T) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			lines := bufio.NewScanner(conn)
			for i := 0; i < 2 && lines.Scan(); i++ {
				io.WriteString(conn, lines.Text()+"\n")
			}
		}
	}()
	return listener.Addr().String()
}

func TestSaveThroughALinkKeepsTheOldText(t *testing.T) {
	d := newDesk(t, "real", "my notes")
	if err := os.Symlink("real", filepath.Join(d.dir, "link.sgf")); err != nil {
		t.Skip(err)
	}
	d.run("a1\n", hexByHand+" -save link.sgf").ends(0, "", "^[^\n]*kept as link.1.sgf.\n$")
	d.has("real", `B\[a1\]`, "link.sgf", `B\[a1\]`, "link.1.sgf", "^my notes$")
}

func TestInputOfAnotherKindIsNoOutput(t *testing.T) {
	const request, board = "move\nf\n1 1\n2 2\n- -\n- -\n", "0...1/1...0/0...1/1...0"
	d := newDesk(t, "request", request, "board", board, "moves", "a1\n", "dc3-7x6.tb", "table")
	if err := os.Link(filepath.Join(d.dir, "board"), filepath.Join(d.dir, "alias")); err != nil {
		t.Skip(err)
	}
	const refusal = "^[^\n]*will not write [^\n]*would replace the input [^\n]*\n$"
	d.run("", hexByHand+" -save ./request request").ends(2, "^$", refusal)
	d.run("", hexByHand+" -save board -network alias").ends(2, "^$", refusal)
	d.run("", dc3ByHand+" -log alias board").ends(2, "^$", refusal)
	d.run("", dc3ByHand+" -log dc3-7x6.tb -tablebase-dir .").ends(2, "^$", refusal)
	d.run("save board\n", dc3ByHand+" board").ends(0, "Not saved: will not write board", "^$")
	typed := d.run("", hexByHand+" -save moves")
	moves, err := os.Open(filepath.Join(d.dir, "moves"))
	if err != nil {
		t.Fatal(err)
	}
	defer moves.Close()
	typed.Stdin = moves
	typed.ends(2, "^$", refusal)
	d.has("request", verbatim(request), "board", verbatim(board), "alias", verbatim(board), "moves", "^a1\n$", "dc3-7x6.tb", "^table$")
}

func TestFileOfARunningGameIsRefused(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs record locks")
	}
	d := newDesk(t)
	first := d.run("", hexByHand+" -save game")
	first.Stdin, first.Stdout = nil, nil
	typing, _ := first.StdinPipe()
	screen, _ := first.StdoutPipe()
	first.start()
	io.WriteString(typing, "c3\n")
	for seen, reader := "", bufio.NewReader(screen); !strings.HasSuffix(seen, "white>"); {
		var err error
		if seen, err = reader.ReadString('>'); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range []string{hexByHand + " -save", dc3ByHand + " -log", "dc3 bench -cpuprofile"} {
		d.run("", line, "game").ends(2, "^$", "^[^\n]*in use by a running match or game\n$")
	}
	d.run("savesgf game\n", "hex htp").ends(0, `^\? .*in use`, "^$")
	typing.Close()
	first.ends(0, "", "^$")
	d.has("game", `B\[c3\]`)
}

func TestProfileAndReportKeepOtherFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	d := newDesk(t, "cpu.prof", "my notes")
	d.run("", "dc3 bench -cpuprofile no/cpu.prof").ends(2, "^$", "cannot write no/cpu.prof")
	d.run("", "dc3 bench -cpuprofile cpu.prof").ends(0, "nodes/s", "kept as cpu.1.prof")
	d.run("", "dc3 bench -cpuprofile cpu.prof").ends(0, "nodes/s", "kept as cpu.2.prof")
	d.has("cpu.prof", "^\x1f", "cpu.2.prof", "^\x1f", "cpu.1.prof", "^my notes$")

	d = newDesk(t, "report.md", "my essay", "time-5x4.svg", "my drawing")
	d.run("", "dc3 report -limit 1ms -games 2 -move-time 1ms -out .").ends(0, "Wrote", "kept as report.1.md")
	d.has("report.md", "against naive", "report.1.md", "^my essay$", "time-5x4.1.svg", "^my drawing$",
		"time-5x4.svg", "<svg", "time-7x6.svg", "<svg", "states-5x4.svg", "<svg", "states-7x6.svg", "<svg", "parts-5x4.svg", "<svg", "parts-7x6.svg", "<svg")
}
