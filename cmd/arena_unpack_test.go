//go:build unix

package cmd

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func (f matchFolder) submit(name string, files ...string) {
	f.zip("in/submission-"+name+".zip", files...)
}

// zip writes a zip of files, given as name and text in turn. A text that starts with "->" is a link,
// and "huge" claims to be 2 GB.
func (f matchFolder) zip(name string, files ...string) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		header, create := &zip.FileHeader{Name: files[i]}, archive.CreateHeader
		text, link := strings.CutPrefix(files[i+1], "->")
		if link {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		if size, raw := map[string]uint64{"huge": 2 << 30, "longer than it says": 1}[text]; raw {
			header.UncompressedSize64, header.CompressedSize64, create = size, uint64(len(text)), archive.CreateRaw
		}
		w, err := create(header)
		f.must(err)
		w.Write([]byte(text))
	}
	f.must(archive.Close())
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	f.write(name, packed.String())
}

func TestUnpackTakesAFolderOfSubmissionsToStandings(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	const agent = "#!/bin/sh\n" + firstFree
	f.submit("PLAIN", "README", "mine", "hex", agent, "build.sh", "#!/bin/sh\nexit 1")
	f.submit("WRAPPED", "work/my agent", agent, "work/data/book", "", "__MACOSX/work/._agent", "")
	f.submit("=SCRIPT", "solver.sh", firstFree)
	f.submit("SOURCE", "hex.c", "")
	f.submit("ESCAPES", "hex", agent, "../../../escaped", "x")
	f.submit("ABSOLUTE", f.path("escaped"), "x")
	f.submit("LINKS", "out", "->"+f.dir, "out/escaped", "x")
	f.submit("HUGE", "hex", "huge")
	f.submit("LIES", "hex", "longer than it says")
	f.write("in/submission-CUT.zip", "PK")
	f.write("in/homework.rar", "")
	p := f.run("arena unpack in").ends(0, "Wrote class.csv", "Submissions: 10, of which 10 are new")
	for _, want := range []string{
		"homework.rar is neither a zip", "SOURCE.zip: it has no one file", "ESCAPES.zip: [^\n]*outside its folder", "ABSOLUTE.zip: [^\n]*outside its folder",
		"LINKS.zip: [^\n]*is a link", "HUGE.zip: [^\n]*more than 1024 MB", "LIES.zip: it is not unpacked", "CUT.zip: [^\n]*not a valid zip",
	} {
		p.ends(0, "", want)
	}
	f.must(filepath.WalkDir(f.dir, func(path string, entry fs.DirEntry, err error) error {
		if entry.Name() == "escaped" || entry.Type()&fs.ModeSymlink != 0 || strings.HasSuffix(path, ".partial") {
			t.Errorf("it wrote %s", path)
		}
		return err
	}))
	const play = "arena tournament -roster class.csv -board 3 -each st=30 -out t"
	f.run(play).ends(0, "10 entrants, 90 games.*_SCRIPT", "3 of 10 entrants passed")

	// The teacher renames a student and adds a column. Then that student hands in again, and another is late.
	edited := strings.NewReplacer("\nSOURCE,", "\nSam Source,", "name,cmd,dir", "name,cmd,dir,mark").Replace(f.read("class.csv"))
	f.write("class.csv", edited)
	if f.run("arena unpack in").ends(0, "^$", "0 are new and 0 replace"); f.read("class.csv") != edited {
		t.Error("the roster changed")
	}
	f.submit("SOURCE", "hex", agent)
	f.submit("LATE", "run", agent)
	f.run("arena unpack in").ends(0, "Wrote", "1 are new and 1 replace")
	if !regexp.MustCompile(`(?s)^name,cmd,dir,mark\n.*\nSam Source,./hex,entrants/SOURCE/.*\nLATE,./run,`).MatchString(f.read("class.csv")) {
		t.Error(f.read("class.csv"))
	}
	f.run(play).ends(0, "11 entrants, 110 games", "5 of 11 entrants passed.*38 games to play")

	f.submit("LATE (1)", "run", agent)
	f.refuses(f.run("arena unpack in"), "class.csv", "both from LATE")
	f.refuses(f.run("arena unpack -roster t in"), "t", "no row has the column names")
}

// commands returns the roster's rows without their folders.
func (f matchFolder) commands() string {
	return regexp.MustCompile(`,entrants/.*|^\x{feff}?name,cmd,dir\n`).ReplaceAllString(f.read("class.csv"), "")
}

func TestUnpackTakesMoodlesNamesAndAnyZip(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	agent := func(mark string) string { return "#!/bin/sh\n# " + mark + "\n" + firstFree }
	f.zip("in/Tan Wei_12345_assignsubmission_file_/x.zip", "hex", agent("1"))
	f.zip("in/Tan Wei_777_assignsubmission_file/final (2).ZIP", "main", agent("2"))
	f.zip("in/Zoë O'Neil_8_assignsubmission_file_my_bot.zip", "run", agent("3"))
	f.zip("in/dc3-hand-in.zip", "dc3-hand-in/dc3", agent("4"))
	f.put("in/Tan Wei_12345_assignsubmission_file_/report.pdf", "", "in/._dc3-hand-in.zip", "",
		"in/=Loose_9_assignsubmission_file_main.sh", ". ./move.sh", "in/=Loose_9_assignsubmission_file_move.sh", firstFree)
	f.run("arena unpack in").ends(0, "Wrote", "^Submissions: 5, of which 5 are new")
	const want = "_Loose,sh ./main.sh\nTan Wei,./hex\nTan_Wei_777,./main\nZoë O'Neil,./run\ndc3-hand-in,./dc3\n"
	if f.commands() != want {
		t.Error(f.read("class.csv"))
	}
	f.run("arena tournament -roster class.csv -check -each st=30").ends(0, "^5 of 5 entrants passed", "")
	f.zip("in/Tan Wei_777_assignsubmission_file/final (2).ZIP", "main", agent("5"))
	if f.run("arena unpack in").ends(0, "Wrote", "^Submissions: 5, of which 0 are new and 1 replace[^\n]*\n$"); f.commands() != want {
		t.Error(f.read("class.csv"))
	}
}

func TestUnpackKeepsANamesVowelSigns(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.submit("राम", "run", "#!/bin/sh\n# 1")
	f.submit("रोम", "run", "#!/bin/sh\n# 2")
	if f.run("arena unpack in").ends(0, "Wrote", "^Submissions: 2, of which 2 are new"); f.commands() != "राम,./run\nरोम,./run\n" {
		t.Error(f.read("class.csv"))
	}
}

func TestUnpackFindsTheProgram(t *testing.T) {
	const script = "#!/bin/sh\n"
	for want, files := range map[string][]string{
		"python3 ./main.py":     {"hex.py", "", "main.py", "", "board.py", ""},
		"./hex":                 {"hex", script, "main.py", ""},
		"sh ./run.sh":           {"hex.exe", "MZ", "run.sh", ""},
		"python3 ./bot.py":      {"bot.py", "", "._bot.py", "\x00\x05"},
		"python3 ./mine.py":     {"work/mine.py", "", "desktop.ini", "", "Thumbs.db", ""},
		"node ./bot.js":         {"work/work/bot.js", "", "work/__MACOSX/bot.js", ""},
		"python3 ./src/main.py": {"README.txt", "", "src/main.py", "", "src/hex.py", "", ".git/hooks/run", script},
		"python3 ./crlf.py":     {"crlf.py", "#!/usr/bin/env python3\r\n", "build.sh", script},
		"./run":                 {"one.py", "", "two.py", "", "hex.exe", "MZ"},
	} {
		f := matchFolder{t, t.TempDir()}
		f.submit("A", files...)
		if f.run("arena unpack in").ends(0, "Wrote", ""); f.commands() != "A,"+want+"\n" {
			t.Errorf("%q gave %s", files, f.read("class.csv"))
		}
	}
}

func TestUnpackBuildsWhatHasOnlySource(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.submit("SOURCE", "src/hex.c", "#!/bin/sh\n"+firstFree, "README", "")
	f.submit("FAILS", "other.c", "")
	f.submit("SCRIPT", "main.sh", firstFree)
	f.run("arena unpack in").ends(0, "Wrote", "FAILS.zip: .*-build")
	p := f.run("arena unpack in -build", `echo "$TOKEN" >built && cp src/*.c hex && chmod +x hex`)
	p.Env = append(p.Env, "TOKEN=hunter2")
	p.ends(0, "Wrote", "FAILS.zip: it is not built, because it ended with exit status [^\n]*src/")
	if f.commands() != "FAILS,./run\nSCRIPT,sh ./main.sh\nSOURCE,./hex\n" {
		t.Error(f.read("class.csv"))
	}
	built, _ := filepath.Glob(f.path("entrants/*/*/built"))
	if len(built) != 2 {
		t.Fatalf("it built %q", built)
	}
	if text, _ := os.ReadFile(built[0]); string(text) != "\n" {
		t.Errorf("the build saw the token %q", text)
	}
	f.run("arena tournament -roster class.csv -check -each st=30").ends(1, "^FAILS is broken.*2 of 3 entrants passed", "")
}

func TestUnpackPointsOutIdenticalSubmissions(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.submit("ANN", "main.py", "one", "board.py", "two", "README", "by Ann")
	f.submit("BOB", "mine/grid.py", "two", "mine/agent.py", "one", "mine/README.md", "by Bob", "mine/.DS_Store", "x")
	f.submit("CY", "main.py", "one", "board.py", "own")
	f.submit("EMPTY", "main.py", "")
	f.submit("NOTHING", "main.py", "")
	for range 2 {
		f.run("arena unpack in").ends(0, "", "^These submissions are identical[^\n]*: ANN; BOB.\nSubmissions: 5")
	}
}
