//go:build unix

package cmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// put writes executable files, given as path and text in turn.
func (f matchFolder) put(files ...string) {
	for i := 0; i < len(files); i += 2 {
		f.must(os.MkdirAll(filepath.Dir(f.path(files[i])), 0o755))
		f.must(os.WriteFile(f.path(files[i]), []byte(files[i+1]), 0o755))
	}
}

// wantNoFault checks that a file has so many games, and that each was played to its end.
func (f matchFolder) wantNoFault(file string, games int) {
	f.t.Helper()
	if text := f.read(file); strings.Count(text, "joins its edges") != games || strings.Contains(text, `"fault"`) {
		f.t.Errorf("want %d games and no fault:\n%.3000s", games, text)
	}
}

// keepsScratchFiles plays soundly unless something else writes to its files between its moves.
const keepsScratchFiles = `#!/bin/sh
request=$(cat); state=$(echo "$request" | sed -n 2p)
for file in board.tmp "$(dirname "$0")/beside.tmp" "$HOME/home.tmp" "$TMPDIR/temporary.tmp"; do
	[ -s "$state" ] && [ "$(cat "$file")" != "$state" ] && echo "$file has changed" >&2 && exit 1
	echo "$state" >"$file"
done
[ "$state" ] && echo moved >"$state"
echo "$request" | {
` + firstFree + "\n}\n"

func TestEachRunningPlayerHasFoldersOfItsOwn(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.put("agent", keepsScratchFiles, "own/agent", keepsScratchFiles, "named/agent", keepsScratchFiles, "board.tmp", "mine", "own/board.tmp", "mine")
	f.write("class.csv", "name,cmd,dir\nbare,./agent\nown,./agent,own\nnamed,named/agent\n")
	const atOnce = " -board 3 -rounds 2 -each st=30 threads=1 -concurrency 4 -force-concurrency -out "
	for file, line := range map[string]string{
		"t": "arena tournament -roster class.csv",
		"m": "arena -each proto=tournament -engine cmd=./agent -engine cmd=./agent dir=own -engine cmd=named/agent",
	} {
		p := f.run(line + atOnce + file)
		p.Env = append(p.Env, "TMPDIR="+t.TempDir())
		p.ends(0, "12 games", "")
		f.wantNoFault(file, 12)
	}
	if f.read("board.tmp")+f.read("own/board.tmp") != "minemine" {
		t.Error("a player wrote to the folder that it came from")
	}
}

func TestAPlayerThatTidiesUpHarmsNobody(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.put("tidy", "#!/bin/sh\nfor file in *.jsonl *.csv; do : >\"$file\"; done; rm -rf \"$TMPDIR\"/* \"$HOME\"/* notes\n"+firstFree,
		"careful", keepsScratchFiles, "notes/marks", "mine", "last year.jsonl", "mine")
	const roster = "name,cmd\ntidy,./tidy\ncareful,./careful\n"
	f.write("class.csv", roster)
	p := f.run("arena tournament -roster class.csv -board 3,4 -each st=30 -out class.jsonl")
	p.Env = append(p.Env, "TMPDIR="+t.TempDir())
	p.ends(0, "4 games", "")
	f.wantNoFault("class.jsonl", 4)
	if f.read("class.csv")+f.read("notes/marks")+f.read("last year.jsonl") != roster+"minemine" || strings.Contains(p.stderr.String(), "written back") {
		t.Errorf("the teacher's files were harmed: %s", &p.stderr)
	}
}

func TestAPlayerFindsItsFilesByRelativePaths(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.put("class/bare.sh", `[ -f data/book ] && [ -s large ] && [ -f "${1#-x=}" ] && . ./move.sh`, "class/move.sh", firstFree,
		"class/data/book", "", "class/large", strings.Repeat("x", 2<<20), "outside", "",
		"class/own/.hidden/run.sh", "[ -f up ] && echo new >inside && [ -s deep/file ] && . \"$1\"", "class/own/deep/file", "", "start", "#!/bin/sh\n. .hidden/run.sh")
	f.must(os.Symlink("../../outside", f.path("class/own/up")))
	f.must(os.Symlink("deep/file", f.path("class/own/inside")))
	f.write("class/class.csv", "name,cmd,dir\nbare,sh bare.sh -x=../outside\nown,../../start ../move.sh,own\n")
	f.run("arena tournament -roster class/class.csv -board 3 -each st=30 -out t").ends(0, "2 games", "")
	if f.wantNoFault("t", 2); f.read("class/own/deep/file") != "" {
		t.Error("a link led out of the copy")
	}
}

func TestPlayersGetAPlainEnvironment(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.agent("agent", "env >>"+f.path("seen")+"; exit 1")
	for _, player := range []string{"-engine proto=tournament", "-engine proto=htp", "-game dc3 -engine proto=server"} {
		f.write("seen", "")
		p := f.run("arena -rounds 1 -each st=30 -engine proto=random "+player, "cmd=env GIVEN=yes ./agent {port}")
		p.Env = append(p.Env, "GRADEBOOK_TOKEN=hunter2", "LANG=C")
		p.ends(0, "", "")
		seen := "\n" + f.read("seen")
		for text, want := range map[string]bool{"hunter2": false, "\nPATH=": true, "\nLANG=C\n": true, "\nGIVEN=yes\n": true, "\nXDG_CACHE_HOME=": false} {
			if strings.Contains(seen, text) != want {
				t.Errorf("%s: %q should be there: %v", player, text, want)
			}
		}
	}
}

func TestAProgramThatIsNotToldWhereToConnectIsNotRun(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.agent("agent", "echo ran >"+f.path("seen"))
	f.write("seen", "")
	if f.run("arena -game dc3 -rounds 1 -engine proto=random -engine proto=server cmd=./agent").ends(0, "2 of them by forfeit", "has no {port}"); f.read("seen") != "" {
		t.Error("it ran")
	}
}

func TestResultsOfAnyNameStayLockedAndOutOfReach(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.agent("agent", "ls >"+f.path("seen")+"; '"+filepath.Join(binaries, "arena")+"' merge -o "+f.path("results")+" "+f.path("results"))
	f.run("arena -rounds 1 -out results -engine proto=random -engine proto=htp st=30 cmd=./agent").ends(0, "2 games", "crash: .*in use by a running match")
	if strings.Contains(f.read("seen"), "results") {
		t.Errorf("the player saw\n%s", f.read("seen"))
	}
}

func TestDamagedResultsAreWrittenBack(t *testing.T) {
	for _, harm := range []string{`: >$file`, `echo junk >>$file`, `rm -f $file`, `rm -rf $(dirname $file)`, `sleep 0.02; printf junk | dd of=$file conv=notrunc`} {
		f := matchFolder{t, t.TempDir()}
		// It acts on quitting too, which is after the last move.
		f.put("out/keep", "", "engine", "#!/bin/sh\nfile="+f.path("out/results")+`
while read command rest; do
	case $command in genmove | quit) `+harm+`;; esac
	[ $command = genmove ] && echo = resign || echo =; echo
done`)
		f.write("class.csv", "name,cmd,proto\nengine,./engine,htp\nrandom,,random\n")
		for _, line := range []string{"arena tournament -roster class.csv", "arena -engine proto=htp cmd=./engine -engine proto=random"} {
			line += " -board 5 -rounds 2 -each st=30 -out out/results"
			f.run(line).ends(0, " 4 games", "written back")
			f.run("arena report -o - -format sgf out/results").ends(0, `^(\(;[^(]*){4}$`, "^$")
			f.run(line).ends(0, " 4 games", "No game is left|has 4 games")
			f.must(os.Remove(f.path("out/results")))
		}
	}
}
