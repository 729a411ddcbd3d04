//go:build unix

package cmd

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

const quickMatch = "arena -board 3 -engine proto=random -engine proto=random "

// matchFolder is a working folder that several runs of the arena share.
type matchFolder struct {
	t   *testing.T
	dir string
}

// newMatchFolder starts with four games in m.jsonl.
func newMatchFolder(t *testing.T) matchFolder {
	f := matchFolder{t, t.TempDir()}
	f.run(quickMatch+"-rounds 2 -out m.jsonl").ends(0, "4 games", "")
	return f
}

func (f matchFolder) path(name string) string { return filepath.Join(f.dir, name) }

func (f matchFolder) run(line string, more ...string) *process {
	p := run(f.t, "", line, more...)
	p.Dir = f.dir
	return p
}

func (f matchFolder) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f matchFolder) read(name string) string {
	f.t.Helper()
	data, err := os.ReadFile(f.path(name))
	f.must(err)
	return string(data)
}

func (f matchFolder) write(name, text string) {
	f.t.Helper()
	f.must(os.WriteFile(f.path(name), []byte(text), 0o644))
}

// refuses checks that a run ends as bad input, and leaves a file as it was.
func (f matchFolder) refuses(p *process, name, message string) {
	f.t.Helper()
	before := f.read(name)
	if p.ends(2, "^$", message); f.read(name) != before {
		f.t.Errorf("%q changed %s", p.Args, name)
		f.write(name, before)
	}
}

// await waits until a condition holds.
func (f matchFolder) await(what string, holds func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// startHeldMatch starts a match in live.jsonl whose player resigns once the file "go" exists.
func (f matchFolder) startHeldMatch() *process {
	player := script(f.t, `cd "`+f.dir+`"; : >started; until [ -f go ]; do sleep 0.05; done
while read command rest; do [ $command = genmove ] && echo '= resign' || echo =; echo; done`)
	p := f.run("arena -board 5 -rounds 1 -out live.jsonl -engine proto=random -engine proto=htp st=60", "cmd="+player).start()
	f.await("the player starts", func() bool { _, err := os.Stat(f.path("started")); return err == nil })
	return p
}

func TestArenaReportReplacesNoMatch(t *testing.T) {
	f := newMatchFolder(t)
	f.must(os.Symlink("m.jsonl", f.path("m.html")))
	f.must(os.Link(f.path("m.jsonl"), f.path("hard")))
	for _, output := range []string{"-o m.html", "", "-o hard", "-o m.jsonl", "-o ../" + filepath.Base(f.dir) + "/m.jsonl"} {
		f.refuses(f.run("arena report m.jsonl "+output), "m.jsonl", "would replace the input m.jsonl")
	}
	f.write("other", strings.Replace(f.read("m.jsonl"), `"version":2`, `"version":7`, 1))
	f.refuses(f.run("arena report -o other m.jsonl"), "other", "it is a match file")

	for range 2 {
		f.run("arena report -o page.html m.jsonl").ends(0, "Wrote page.html", "^$")
	}
}

func TestArenaKeepsItsStreamsOutOfTheMatch(t *testing.T) {
	f := newMatchFolder(t)
	file, err := os.OpenFile(f.path("m.jsonl"), os.O_WRONLY|os.O_APPEND, 0)
	f.must(err)
	defer file.Close()
	lines := []string{quickMatch + "-rounds 2 -out m.jsonl"}
	if _, err := os.Stat("/proc/self/fd/1"); err == nil {
		lines = append(lines, "arena report -o - m.jsonl")
	}
	for _, line := range lines {
		p := f.run(line)
		p.Stdout = file
		f.refuses(p, "m.jsonl", "will not write")
	}
}

func TestArenaWritesMatchesOverNothingElse(t *testing.T) {
	f := newMatchFolder(t)
	f.write("openings", "a1\n")
	f.must(os.Symlink("openings", f.path("link")))
	f.refuses(f.run(quickMatch+"-openings file=openings -out link"), "openings", "would replace the input openings")
	for _, text := range []string{"notes", "notes\n", `{"format":"other`, `{"format":"bitply-match"` + "\n"} {
		f.write("notes", text)
		f.refuses(f.run(quickMatch+"-out notes"), "notes", "not the header of a match")
		f.refuses(f.run("arena merge -o notes m.jsonl"), "notes", "not the header of a match")
	}
}

func TestArenaLeavesARunningMatchAlone(t *testing.T) {
	f := newMatchFolder(t)
	live := f.startHeldMatch()
	f.write("shard", f.read("live.jsonl"))
	f.must(os.Symlink("live.jsonl", f.path("link")))
	for _, line := range []string{"arena merge -o live.jsonl shard", "arena merge -o link shard", "arena report -o live.jsonl shard", quickMatch + "-out link"} {
		f.refuses(f.run(line), "live.jsonl", "in use")
	}
	f.run("arena report live.jsonl").ends(0, "0 games", "^$")
	f.write("go", "")
	live.ends(0, "2 games", "")
	if games := readMatch(t, f.path("live.jsonl")).Games(); len(games) != 2 {
		t.Errorf("the file has %d games", len(games))
	}
}

func TestArenaKeepsAFileThatTookThePlaceOfItsOwn(t *testing.T) {
	f := newMatchFolder(t)
	other, live := f.read("m.jsonl"), f.startHeldMatch()
	f.must(os.Rename(f.path("m.jsonl"), f.path("live.jsonl")))
	f.write("go", "")
	live.ends(0, "2 games", "written back.*kept as live.1.jsonl")
	if games := readMatch(t, f.path("live.jsonl")).Games(); len(games) != 2 || f.read("live.1.jsonl") != other {
		t.Errorf("the file has %d games, and the other is\n%s", len(games), f.read("live.1.jsonl"))
	}
}

// The merge waits at a pipe, after it has read its output.
func TestArenaMergeKeepsGamesThatArriveMeanwhile(t *testing.T) {
	f := newMatchFolder(t)
	f.must(exec.Command("mkfifo", f.path("pipe")).Run())
	shard := f.read("m.jsonl")
	merge := f.run("arena merge -o m.jsonl pipe").start()
	pipe, err := os.OpenFile(f.path("pipe"), os.O_WRONLY, 0)
	f.must(err)
	f.run(quickMatch+"-rounds 3 -out m.jsonl").ends(0, "6 games", "")
	pipe.WriteString(shard)
	pipe.Close()
	merge.ends(1, "^$", "another program wrote to it")
	if games := readMatch(t, f.path("m.jsonl")).Games(); len(games) != 6 {
		t.Errorf("the file has %d games", len(games))
	}
}

func TestArenaResumesAfterACutFirstLine(t *testing.T) {
	f := newMatchFolder(t)
	header, _, _ := strings.Cut(f.read("m.jsonl"), "\n")
	for _, length := range []int{0, 1, 15, 100, len(header) - 1, len(header)} {
		f.write("cut", header[:length])
		f.run(quickMatch+"-rounds 1 -out cut").ends(0, "2 games", "has 0 games")
		f.run("arena report -o - cut").ends(0, "2 games", "^$")
		f.write("cut", header[:length])
		f.run("arena merge -o cut m.jsonl").ends(0, "4 games", "^$")
	}
	f.write("cut", header[:100])
	f.run("arena report cut").ends(2, "^$", "first line is cut short")
}

func TestArenaTakesNoJoinedLinesForACutOne(t *testing.T) {
	f := newMatchFolder(t)
	header, games, _ := strings.Cut(f.read("m.jsonl"), "\n")
	for text, message := range map[string]string{
		strings.ReplaceAll(header+"\n"+games, "\n", "\r"):     "line 1: .*bare CR",
		header + "\n" + strings.ReplaceAll(games, "\n", "\r"): "line 2: .*bare CR",
		strings.ReplaceAll(header+games, "\n", ""):            "line 1: ",
	} {
		f.write("joined", text)
		f.refuses(f.run(quickMatch+"-out joined"), "joined", message)
		f.refuses(f.run("arena merge -o joined m.jsonl"), "joined", message)
	}
}

func TestArenaResumesWithLatin1Text(t *testing.T) {
	f := newMatchFolder(t)
	// The player crashes unless it is given the very byte.
	player := script(t, `[ "$1" = "$(printf '\351')" ] || exit
while read command rest; do [ $command = genmove ] && echo '= resign' || echo =; echo; done`)
	match := func(rounds string) *process {
		return f.run("arena -board 5 -openings plies=0 -out latin -rounds "+rounds+" -engine proto=builtin depth=1 -engine proto=htp st=60 name=Jos\xe9 arg=\xe9", "cmd="+player)
	}
	match("1").ends(0, "2 games", "")
	match("2").ends(0, `4 games.*Jos\S+ +\+0 =0 -4.*Duplicate games: 2`, "has 2 games")
	f.run("arena report latin").ends(0, "4 games", "^$")
}

func TestArenaNamesTheSettingThatDiffers(t *testing.T) {
	f := newMatchFolder(t)
	for more, want := range map[string]string{
		"st=2":                 "player 2's time is 1s there, and 2s here (st=)",
		"name=b":               `player 2's name is "random-2" there, and "b" here (name=)`,
		"-engine proto=random": "the number of players is 2 there, and 3 here (-engine)",
		"-openings plies=1":    "is 2 there, and 1 here (-openings plies=)",
		"-sprt elo0=0 elo1=5":  "is off there, and elo0=0 elo1=5 alpha=0.05 beta=0.05 here (-sprt)",
	} {
		f.refuses(f.run(quickMatch+more+" -out m.jsonl"), "m.jsonl", regexp.QuoteMeta(want))
	}
}

func TestKilledArenaLeavesNoFolder(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	temporary := f.path("my $tmp")
	f.must(os.Mkdir(temporary, 0o755))
	player := script(t, "read kind; [ $kind = tagline ] && exit\n: >"+f.path("started")+"; exec sleep 600")
	p := f.run("arena -concurrency 1 -engine proto=random -engine proto=tournament st=600", "cmd="+player)
	p.Env, p.SysProcAttr = append(p.Env, "TMPDIR="+temporary), &syscall.SysProcAttr{Setpgid: true}
	p.start()
	f.await("the player starts", func() bool { _, err := os.Stat(f.path("started")); return err == nil })
	folders := func() int {
		entries, err := os.ReadDir(temporary)
		f.must(err)
		return len(entries)
	}
	if folders() != 1 {
		t.Errorf("%d folders are in use", folders())
	}
	f.must(syscall.Kill(-p.Process.Pid, syscall.SIGKILL))
	p.Wait()
	f.await("the folder is removed", func() bool { return folders() == 0 })
}
