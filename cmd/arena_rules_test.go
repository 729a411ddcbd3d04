//go:build unix

package cmd

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bitply/hex/record"
	"bitply/hex/rules"
)

// scripted is an HTP engine that answers genmove with its moves in turn, and logs its commands.
func (f matchFolder) scripted(name, moves string) []string {
	return []string{"-engine", "proto=htp", "name=" + name, "cmd=" + script(f.t, fmt.Sprintf(`set -- %s
while read command rest; do
	echo $command $rest >>'%s.log'
	if [ $command = genmove ]; then echo "= ${1:-resign}"; [ $# = 0 ] || shift; else echo =; fi; echo
done`, moves, f.path(name)))}
}

// firstGame plays two scripted engines, one game at a time, and returns each one's commands in the first game.
func (f matchFolder) firstGame(flags, first, second string) (logs [2]string) {
	f.run("arena -rounds 1 -concurrency 1 -each st=30 -out m "+flags, slices.Concat(f.scripted("a", first), f.scripted("b", second))...).ends(0, "2 games", "")
	for side, name := range []string{"a.log", "b.log"} {
		logs[side] = strings.ReplaceAll(strings.TrimSpace(strings.Split(f.read(name), "boardsize")[1]), "\n", "; ")
	}
	return logs
}

// Both engines say swap-pieces, as Benzene does whichever it means.
func TestArenaRefereesBothSwaps(t *testing.T) {
	for _, c := range []struct {
		kind, first, second, told, sgf string
		winner                         rules.Player
	}{
		{"pieces", "b1 a1 c3", "swap-pieces b2 c2", "clear_board; play white a2; param_game allow_swap 0; genmove black", "PB[a]PW[b]RE[W+]", rules.White},
		{"sides", "b1 a1 c3", "swap-pieces b2 b3", "clear_board; play black b1; param_game allow_swap 0; genmove white", "PW[a]PB[b]RE[B+]", rules.Black},
	} {
		f := matchFolder{t, t.TempDir()}
		logs := f.firstGame("-board 3 -swap "+c.kind, c.first, c.second)
		g := readMatch(t, f.path("m")).Games()[0]
		if g.Winner != 1 || g.Fault != "" || len(g.Moves) != 6 || g.Moves[1] != "swap-"+c.kind {
			t.Errorf("%s: %+v", c.kind, g)
		}
		if setUp, _, _ := strings.Cut(c.told, "; param"); !strings.Contains(logs[0], "allow_swap 1; genmove black; "+c.told) || !strings.Contains(logs[1], "allow_swap 1; genmove white; "+setUp) {
			t.Errorf("%s: the engines were told\n%s\n%s", c.kind, logs[0], logs[1])
		}
		if !strings.Contains(f.read("m"), `"version":2`) {
			t.Error("an older arena would take the file for one that it can resume")
		}
		f.refuses(f.run("arena -board 3 -openings plies=0 -each st=30 -out m", slices.Concat(f.scripted("a", ""), f.scripted("b", ""))...), "m", "the swap rule is "+c.kind+" there, and off here")

		f.run("arena report -o games.sgf m").ends(0, "Wrote", "")
		text, _, _ := strings.Cut(f.read("games.sgf"), ")\n")
		read, err := record.Read(text + ")")
		f.must(err)
		if winner, over := read.Position().Winner(); !over || winner != c.winner || !strings.Contains(text, c.sgf) || strings.Count(f.read("games.sgf"), "GM[11]") != 2 {
			t.Errorf("%s: %s", c.kind, text)
		}
	}
}

func TestArenaRefusesSwapsOutOfPlace(t *testing.T) {
	for _, c := range [][4]string{
		{"-openings plies=0", "a1", "swap-pieces", "the swap rule is off"},
		{"-swap sides", "a1 swap-sides", "swap-sides", "can only answer the first stone"},
		{"-swap pieces", "pass", "swap", "can only answer the first stone"},
	} {
		f := matchFolder{t, t.TempDir()}
		f.firstGame("-board 3 "+c[0], c[1], c[2])
		if g := readMatch(t, f.path("m")).Games()[0]; g.Fault != "illegal" || !strings.Contains(g.Reason, c[3]) {
			t.Errorf("%q: %+v", c, g)
		}
	}
	for flags, want := range map[string]string{"-board 4x3 -swap pieces": "square board", "-swap yes": "pieces or sides", "-game dc3 -board 5x4 -swap sides": "for Hex", "-board 20": "from 1 to 19"} {
		run(t, "", quickMatch+flags).ends(2, "^$", want)
	}
}

func TestArenaTakesPassesAndTheCentre(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.write("openings", "b2\n")
	f.run(quickMatch+"-openings file=openings").ends(2, "^$", "may not take the centre")
	f.firstGame("-board 3 -allow-centre -openings file=openings", "b1 b3", "PASS pass")
	if g := readMatch(t, f.path("m")).Games()[0]; fmt.Sprint(g.Moves, g.Winner, g.Overruns) != "[b2 pass b1 pass b3] 0 [0 0]" || g.Fault != "" {
		t.Errorf("%+v", g)
	}
	f = matchFolder{t, t.TempDir()}
	passes := strings.Repeat("pass ", 50)
	f.firstGame("-board 3 -openings plies=0", passes, passes)
	if g := readMatch(t, f.path("m")).Games()[0]; g.Reason != "a passed 10 times in a row" || g.Winner != 1 || g.Fault != "" {
		t.Errorf("%+v", g)
	}
}

func TestArenaSendsOneNumberToEnginesThatNeedIt(t *testing.T) {
	for _, refusal := range []string{"echo '? syntax error'", "exit 1"} {
		engine := script(t, `while read command first second; do
	if [ $command = boardsize ] && [ "$first$second" != 5 ]; then `+refusal+`; elif [ $command = genmove ]; then echo = resign; else echo =; fi; echo
done`)
		run(t, "", "arena -board 5 -rounds 2 -engine proto=random -engine proto=htp st=30", "cmd="+engine).ends(0, `random +\+4 =0 -0`, "")
	}
}

func TestArenaPlaysWideBoards(t *testing.T) {
	hex := "cmd=" + filepath.Join(binaries, "hex")
	for _, players := range [][]string{
		{"-board", "19x4", "-engine", "proto=tournament", hex, "arg=-time=5ms"},
		{"-board", "3x13", "-swap", "sides", "-engine", "proto=htp", hex, "arg=htp", "arg=-time=5ms"},
		{"-board", "12", "-swap", "pieces", "-engine", "proto=builtin", "nodes=2"},
	} {
		p := run(t, "", "arena -rounds 1 -each st=30 threads=1 -engine proto=random", players...).ends(0, ": 2 games", "")
		if strings.Contains(p.stdout.String(), "fault") {
			t.Errorf("%q: %s", players, &p.stderr)
		}
	}
}
