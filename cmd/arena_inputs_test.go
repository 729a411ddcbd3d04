//go:build unix

package cmd

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

func (f matchFolder) copyCase(name, to string) {
	data, err := os.ReadFile("testdata/cases/" + name)
	f.must(err)
	f.put(to, string(data))
}

func TestZipFromWindowsKeepsItsNames(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.copyCase("29-windows-name.zip", "in/submission-ann.zip")
	f.submit("bob", "hex", "#!/bin/sh\n"+firstFree)
	if f.run("arena unpack in").ends(0, "Wrote", ""); f.commands() != "ann,python3 ./züge.py\nbob,./hex\n" {
		t.Errorf("%q", f.read("class.csv"))
	}
	f.run("arena unpack in -cmd", "test -f züge.py -a -s züge.py").ends(0, "Wrote", "")
	f.run("arena tournament -roster class.csv -check -each st=30").ends(1, "ann is broken:\n    it ended with exit status 0.*bob is broken:\n    it ended with exit status 1", "")
}

func TestRostersFromExcel(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	const play = "arena tournament -roster class.csv -board 3 "
	f.copyCase("34-thousands.csv", "class.csv")
	f.run(play).ends(2, "^$", "line 2: nodes: the point in 10.000 may mark thousands")
	f.copyCase("35-header-line-break.csv", "class.csv")
	f.run(play+"-check").ends(0, "^2 of 2 entrants passed", "")
	f.write("class.csv", "name;cmd;proto\r\nJos\xe9 M\xfcller;;random\r\nO\x92Neil \x80;;random\r\n")
	f.run(play+"-out t").ends(0, "2 games", "")
	f.wantColumn("t", "games", "[José Müller:2 O’Neil €:2]")
}

func TestOpeningsAreReadAsHexReadsLists(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	const match = "arena -rounds 1 -engine proto=random -engine proto=random -openings file=openings -out m "
	for _, c := range [][3]string{
		{"-board 7", "Even openings on 7x7\r\n\r\n1. c2 2. d4! # good\r\n7x7 a2\u00a0b3\nB c2 W d5\nc2d3\n;;\n\"a1\";\"B2\"\n", "[[c2 d4] [a2 b3] [c2 d5] [c2 d3] [a1 b2]]"},
		{"-board 7", "# see https://hexworld.org/board/#7,a1\nhttps://hexworld.org/board/#7r9c1,b4c5 # a link\na1#note", "[[b4 c5] [a1]]"},
		{"-board 7 -swap sides", "c2 swap b3", "[[c2 swap-sides b3]]"},
		{"-board 7 -swap pieces", "c2 swap c2", "[[c2 swap-pieces c2]]"},
		{"-game dc3", "Drawn lines\n1. 11e 2. 51W\n11E,51W", "[[11E 51W] [11E 51W]]"},
	} {
		f.write("openings", c[1])
		f.run(match+c[0]).ends(0, "2 games", "")
		var header struct{ Settings struct{ Openings [][]string } }
		f.must(json.NewDecoder(strings.NewReader(f.read("m"))).Decode(&header))
		if got := fmt.Sprint(header.Settings.Openings); got != c[2] {
			t.Errorf("%q gave %s, want %s", c[1], got, c[2])
		}
		f.must(os.Remove(f.path("m")))
	}
	for text, want := range map[string]string{
		"9x9 a1": "line 1: it is for 9x9, and the board is 7x7", "a1\nh8": "line 2: .*off the 7x7 board", "a1\nnonsense": "line 2: ",
		"B a1 B a2": "move 2 is black's, in white's turn", "a1 swap": "the swap rule is off",
	} {
		f.write("openings", text)
		f.run(match+"-board 7").ends(2, "^$", want)
	}
}

func TestReportsReplaceOnlyWhatTheyContinue(t *testing.T) {
	for _, play := range []string{quickMatch + "-concurrency 4 -force-concurrency", "arena tournament -roster class.csv -board 3"} {
		for name, report := range map[string]string{"m.html": "arena report", "m.csv": "arena report -o m.csv", "m.sgf": "arena report -o m.sgf"} {
			f, kept := matchFolder{t, t.TempDir()}, 0
			keeps := func(input string) {
				t.Helper()
				old, numbered := f.read(name), strings.Replace(name, ".", fmt.Sprintf(".%d.", kept+1), 1)
				if f.run(report, input).ends(0, "Wrote", "kept as "+numbered); f.read(numbered) != old || f.read(name) == old {
					t.Errorf("%s: %s is not the old %s", play, numbered, name)
				}
				kept++
			}
			f.write("class.csv", "name,cmd,proto\n"+randomEntrants(3))
			f.run(play+" -rounds 2 -out m.jsonl").ends(0, "", "")
			f.write(name, "the teacher's marks")
			keeps("m.jsonl")
			f.run(report, "m.jsonl").ends(0, "Wrote", "^$")

			short := f.read("m.jsonl")
			f.write("class.csv", "name,cmd,proto\nlate,,random\n"+randomEntrants(2))
			f.run(play+" -rounds 9 -out m.jsonl").ends(0, "", "")
			f.run(report, "m.jsonl").ends(0, "Wrote", "^$")

			f.write(name, f.read(name)+"edited\n")
			keeps("m.jsonl")
			f.write("m.jsonl", short)
			keeps("m.jsonl")
			f.must(os.Remove(f.path("m.jsonl")))
			f.run(strings.Replace(play, "proto=random", "proto=random name=other", 1)+" -rounds 9 -srand 2 -out m.jsonl").ends(0, "", "")
			keeps("m.jsonl")
		}
	}
}

func TestUnpackKeepsARosterWhoseCellsItReplaces(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.submit("ANN", "main.py", "")
	f.run("arena unpack in").ends(0, "Wrote", "")
	typed := strings.Replace(f.read("class.csv"), "python3", "pypy3", 1)
	f.write("class.csv", typed)
	if f.run("arena unpack -cmd ./other in").ends(0, "Wrote", "kept as class.1.csv"); f.read("class.1.csv") != typed {
		t.Error(f.read("class.1.csv"))
	}
}
