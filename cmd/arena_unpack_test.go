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

// submit writes a zip of files, given as name and text in turn. A text that starts with "->" is a link,
// and "huge" claims to be 2 GB.
func (f matchFolder) submit(name string, files ...string) {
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
	f.must(os.MkdirAll(f.path("in"), 0o755))
	f.write("in/submission-"+name+".zip", packed.String())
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
	f.write("in/homework.zip", "")
	p := f.run("arena unpack in").ends(0, "Wrote class.csv", "Submissions: 10, of which 10 are new")
	for _, want := range []string{
		"homework.zip is not a file named", "SOURCE.zip: it has no one file", "ESCAPES.zip: [^\n]*outside its folder", "ABSOLUTE.zip: [^\n]*outside its folder",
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
