//go:build unix

package cmd

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestArenaLetsEnginesQuit(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	const answers = "while read command rest; do [ $command = genmove ] && echo = resign || echo =; echo; "
	f.agent("saves", answers+"[ $command = quit ] && sleep 0.1 && echo saved >>"+f.path("book")+" && exit; done")
	f.agent("stays", answers+"done; exec sleep 600")
	f.write("book", "")
	f.run("arena -board 5 -rounds 1 -each proto=htp st=30 -engine cmd=./saves -engine cmd=./stays").ends(0, "2 games", "")
	if f.read("book") != "saved\nsaved\n" {
		t.Errorf("after two games the engine had written %q", f.read("book"))
	}
}

func TestArenaSkipsLiveGraphics(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	const match = "arena -board 5 -allow-centre -rounds 1 -each st=30 -engine proto=random -engine proto=htp"
	// These pass the limit on a reply, and the last has no empty line after it.
	f.agent("engine", `while read command rest; do
	[ $command = genmove ] && printf 'gogui-gfx:\n' && yes 'LABEL a1 10 b1 20 c1 30 d1 40' | head -n 50000 && printf '\ngogui-gfx: TEXT done\n= resign\n\n' || printf '=\n\n'
done`)
	if f.run(match+" cmd=./engine -out m").ends(0, "", ""); strings.Count(f.read("m"), "engine resigns") != 2 {
		t.Error(f.read("m"))
	}
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("the other engine needs Python")
	}
	engine, err := filepath.Abs("testdata/cases/31-live-graphics.py")
	f.must(err)
	f.run(match, "cmd=python3", "arg="+engine, "-out", "case").ends(0, "", "")
	f.wantNoFault("case", 2)
}

func TestHTPEnginesDoNotLoseByTheCentreBan(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.write("class.csv", "name,cmd,proto\nbitply,'"+filepath.Join(binaries, "hex")+"' htp -time 200ms -threads 1,htp\nrandom,,random\n")
	f.run("arena tournament -roster class.csv -board 5 -each st=30 -out t").ends(0, "bitply wins with 2 of 2", "2 of 2 entrants passed")
	f.wantNoFault("t", 2)

	for board, want := range map[string][2]string{"9": {"e5", "f4"}, "5x1": {"c1", "e1"}} {
		f = matchFolder{t, t.TempDir()}
		f.firstGame("-openings plies=0 -board "+board, want[0], "b1")
		if g := readMatch(t, f.path("m")).Games()[0]; g.Fault != "" || g.Moves[0] != want[1] || board == "9" && !strings.Contains(f.read("a.log"), "play black f4\nplay white b1\ngenmove") {
			t.Errorf("%+v after\n%s", g, f.read("a.log"))
		}
	}
}
