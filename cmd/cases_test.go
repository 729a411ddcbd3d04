package cmd

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The files in testdata/cases are in the shapes that real programs write. Their moves and names are invented.

func casePath(t *testing.T, number int) string {
	paths, _ := filepath.Glob(fmt.Sprintf("testdata/cases/%02d-*", number))
	if len(paths) != 1 {
		t.Fatalf("case %d is %q", number, paths)
	}
	path, err := filepath.Abs(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func caseText(t *testing.T, number int) string {
	text, err := os.ReadFile(casePath(t, number))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var boardRow = regexp.MustCompile(`(?m)^ *(\d+) ((?: [.XO])+)  \d+$`)

// boardsIn lists the size and the stones of each board that is drawn, as in "5x5 X c3 O b4".
func boardsIn(output string) (boards []string) {
	rows := boardRow.FindAllStringSubmatch(output, -1)
	stones := map[string][]string{}
	for i, row := range rows {
		marks := strings.Fields(row[2])
		for column, mark := range marks {
			stones[mark] = append(stones[mark], string(rune('a'+column))+row[1])
		}
		if i+1 == len(rows) || rows[i+1][1] == "1" {
			words := slices.Concat([]string{fmt.Sprintf("%dx%s X", len(marks), row[1])},
				slices.Sorted(slices.Values(stones["X"])), []string{"O"}, slices.Sorted(slices.Values(stones["O"])))
			boards, stones = append(boards, strings.Join(words, " ")), map[string][]string{}
		}
	}
	return boards
}

func (p *process) draws(boards ...string) {
	p.t.Helper()
	if got := boardsIn(p.stdout.String()); !slices.Equal(got, boards) {
		p.t.Errorf("%q drew %q, want %q", p.Args, got, boards)
	}
}

func TestCasesOfControllers(t *testing.T) {
	const noRefusal = `^[^?]*$`
	serve := func(number int, stdout, stderr string) *process {
		return run(t, caseText(t, number), "hex htp -threads 1 -playouts 50").ends(0, stdout, stderr)
	}
	serve(1, `^[^?]*= resign\n[^?]*$`, "^$").draws("3x3 X b1 b2 O a1 a2")
	serve(2, noRefusal, "^$").draws("3x3 X b1 b2 O a1 a2")
	serve(3, noRefusal, "^$").draws("5x5 X c3 O b4", "5x5 X c3 O b4")
	serve(4, `^(= \n\n)+= [a-k]\d+\n\n= \n\n= [a-k]\d+\n\n$`, "^$") // package htp tests the times
	serve(5, verbatim("? unacceptable size\n\n= \n\n? cannot undo\n\n= \n\n? illegal move\n\n? cannot load file\n\n? unknown command\n\n"),
		"from 1 to 19\n.*c3 is occupied\n.*no-such-file.sgf")
	serve(6, `^[^?]*\n= [a-i]\d\n\n$`, "^$").draws("9x9 X e4 f6 O c6 d3 g2")
	serve(7, noRefusal, "^$").draws("7x7 X e2 O", "7x7 X e2 O b5")
	const rest = ` visits [1-9]\d* winrate [\d. a-z]+ pv( [A-Z]\d+)+`
	run(t, caseText(t, 8)+"play W (9,9)\nshowboard\n", "hex htp -threads 1").
		ends(0, `^(= \n\n){5}=\n(info move [^\n]+\n)+\n= \n\n= \n\n=\n(( ?info move (K6|K10)`+rest+`)+\n)+\n= \n\n= \n\n= \n`, "^$").draws("7x7 X d4 O c5")
}

func TestCasesOfAnalysis(t *testing.T) {
	// HexGui puts the colour to move for %m.
	menu := strings.Replace(caseText(t, 27), "bitply-eval\n", "bitply-eval black\n", 1)
	run(t, menu, "hex htp -time 1m").ends(0, `^= ([^\n]+ %m\n){5}\n.*= win for black`, "^$")

	p := run(t, "", "hex htp -threads 1")
	p.Stdin, p.Stdout = nil, nil
	commands, _ := p.StdinPipe()
	replies, _ := p.StdoutPipe()
	p.start()
	io.WriteString(commands, caseText(t, 30))
	var moves []string
	for lines := bufio.NewScanner(replies); len(moves) < 2 && lines.Scan(); {
		moves = regexp.MustCompile(`info move \w+`).FindAllString(lines.Text(), -1)
	}
	commands.Close()
	io.Copy(io.Discard, replies)
	if slices.Sort(moves); fmt.Sprint(moves) != "[info move c3 info move f6]" {
		t.Errorf("it analysed %q", moves)
	}
	p.ends(0, "", "^$")
}

func TestCasesOfReviews(t *testing.T) {
	const review = "hex review -playouts 5"
	run(t, "", review, casePath(t, 25)).ends(0, `1  black   c2 .*2  white   d4 .*3  black   c5 .*4  white   b6 [^\n]*\n\n`, "")
	run(t, "", review, casePath(t, 26)).ends(0, `\n   3  black   forfeit +\S+ +loss\n\nWhite won by forfeit`, "")
	for _, operand := range []string{casePath(t, 32), strings.TrimSpace(caseText(t, 32))} {
		run(t, "", review, operand).ends(2, "^$", "the address holds no moves; download the game's SGF")
	}
	run(t, "", review+" -json", casePath(t, 36)).ends(0, `"black":"Zoë","white":"Åke"`, "")
}

func TestCasesOfPositions(t *testing.T) {
	for _, c := range []struct {
		number             int
		flags, board, turn string
	}{
		{11, "", "11x11 X c2 h4 O e7 f6", "black"},
		{12, "-game 2", "11x11 X e5 f7 O e2 g4", "white"},
		{14, "", "7x7 X d4 e5 O c5 e2", "black"},
		{15, "", "11x11 X c3 O a1", "black"},
		{16, "", "7x7 X c4 O e3", "black"},
		{16, "-move 5", "7x7 X b6 c4 d2 O d5 e3", "white"},
		{17, "", "5x7 X c3 O b6 d5", "black"},
		{18, "", "9x9 X e5 f3 O c6", "white"},
		{19, "", "11x11 X e5 f6 O b3 g4", "white"},
		{20, "", "9x9 X e5 O c2 f3", "black"},
		{21, "", "5x5 X a1 a2 b1 b2 O d3 d4 d5", "white"},
		{25, "", "7x7 X c2 c5 O b6 d4", "black"},
		{28, "", "11x11 X b2 g7 h4 O e8 f6", "white"},
	} {
		operands := []string{casePath(t, c.number)}
		if filepath.Ext(operands[0]) == ".txt" {
			operands = append(operands, strings.TrimSpace(caseText(t, c.number)))
		}
		for _, operand := range operands {
			run(t, "", "hex analyze -playouts 5 "+c.flags, operand).ends(0, "to move: +"+c.turn, "^$").draws(c.board)
		}
	}
	run(t, "", "hex analyze", casePath(t, 12)).ends(2, "^$", "line 3, column 1: a second game starts here; choose one with -game N\n$")
	run(t, "", "hex analyze -game 4", casePath(t, 12)).ends(2, "^$", "there is no game 4: the last is 3\n$")
	run(t, "", "hex analyze", casePath(t, 13)).ends(2, "^$", "without GM is a game of Go")
	run(t, "", "hex analyze -playouts 5", "c2\u00a0d5!").ends(0, "", "^$").draws("11x11 X c2 O d5")
	run(t, "", "hex analyze g1").ends(2, "^$", "open g1")
}

func TestCasesOfSaving(t *testing.T) {
	for number, want := range map[int]string{
		9:  `PB\[player one\]PW\[player two\]RE\[B\+\].*;B\[b4\];W\[f6\].*;W\[resign\]\)`,
		10: `PB\[player one\]PW\[player two\]RE\[W\+\].*;B\[resign\]\)`,
		22: `RE\[W\+Time\]`,
		23: `CA\[UTF-8\].*PB\[joueur numéro un\]`,
		24: `RE\[B\+Resign\]DT\[2020-01-02\]C\[A note on the game.\]\n;B\[d4\]C\[A note on move 1.\]\n\(;W\[c5\];B\[e5\]\)\n\(;W\[e2\]C\[A side line.\];B\[c3\]\)\)`,
		26: `;B\[forfeit\]\)`,
		36: `CA\[UTF-8\].*PB\[Zoë\].*C\[très bien, déj\x{FFFD}\]`,
	} {
		d := newDesk(t, "in", caseText(t, number))
		d.run("quit\n", "hex play -white human -save played in").ends(0, "", "^$")
		d.run("loadsgf in\nsavesgf served\n", "hex htp").ends(0, `^(= \n\n)+$`, "^$")
		d.has("in", "", "played", want, "served", want)
	}
	run(t, "loadsgf "+casePath(t, 22)+"\nfinal_score\n", "hex htp").ends(0, `= W\+`, "^$")
}
