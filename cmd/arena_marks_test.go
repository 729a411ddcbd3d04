//go:build unix

package cmd

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// column returns one column of a file's scores, by name.
func (f matchFolder) column(file, title string) string {
	cells := map[string]string{}
	for _, row := range f.scores(file) {
		cells[row["name"]] = row[title]
	}
	return strings.TrimPrefix(fmt.Sprint(cells), "map")
}

func (f matchFolder) wantColumn(file, title, want string) {
	f.t.Helper()
	if got := f.column(file, title); got != want {
		f.t.Errorf("%s has the %s %s, want %s", file, title, got, want)
	}
}

func TestAnEntrantRepairedInAnyFilePlaysAgain(t *testing.T) {
	const play = "arena tournament -roster class.csv -board 3 -each st=30 -out t"
	// These pass the check, so only their files can tell of the repair.
	const stuck, main = "echo 1 1", "#!/bin/sh\n[ -f /nowhere ] || . ./%s"
	for row, files := range map[string][]string{
		"./agent,ann":  {"ann/lib/move", stuck, "ann/agent", fmt.Sprintf(main, "l*/m*")},
		"./agent":      {"move.sh", stuck, "agent", fmt.Sprintf(main, "first.sh"), "first.sh", ". ./move.sh"},
		"sh ann/a.sh,": {"ann/move.txt", stuck, "ann/a.sh", `. "$(dirname "$0")/move.txt"`},
	} {
		f := matchFolder{t, t.TempDir()}
		f.put(files...)
		f.must(os.Chmod(f.path(files[0]), 0o644))
		f.write("class.csv", "name,cmd,dir,proto\nbob,,,random\nann,"+row+"\n")
		f.run(play).ends(0, "2 games", "2 of 2 entrants passed")
		f.wantColumn("t", "illegal", "[ann:2 bob:0]")
		f.put("other.sh", "", "ann/__pycache__/cache", "")
		f.run(play).ends(0, "2 games", "No game is left")
		f.write(files[0], firstFree)
		f.run(play).ends(0, "2 games", "again: ann.*2 games to play")
		f.wantColumn("t", "illegal", "[ann:0 bob:0]")
	}
}

func TestAnEntrantRepairedOutsideItsFilesPlaysAgain(t *testing.T) {
	const play = "arena tournament -roster class.csv -board 3 -each st=30 -out t"
	f, machine := matchFolder{t, t.TempDir()}, matchFolder{t, t.TempDir()}
	f.agent("agent", "[ -d '"+machine.path("library")+"' ] || exit 1\n"+firstFree)
	f.write("class.csv", "name,cmd,proto\nbob,,random\nann,./agent\n")
	f.run(play).ends(0, "2 games", "ann is broken")
	f.run(play).ends(0, "2 games", "ann is broken.*No game is left")
	machine.put("library/file", "")
	f.run(play).ends(0, "2 games", "ann is no longer broken.*2 games to play")
	f.run(play).ends(0, "2 games", "2 of 2 entrants passed.*No game is left")
	f.wantColumn("t", "crashes", "[ann:0 bob:0]")
}

// The arena of commit e7da44a wrote the file, with the same command.
func TestATournamentOfVersion1Resumes(t *testing.T) {
	const play = "arena tournament -roster class.csv -board 3 -out class.jsonl"
	f := matchFolder{t, t.TempDir()}
	f.must(os.CopyFS(f.dir, os.DirFS("testdata/arena/version1")))
	f.wantColumn("class.jsonl", "points", "[ann:3 bob:0 random:3 shallow:6]")
	// Only the player whose depth had a time limit is another now.
	f.run(play).ends(0, "12 games", "again: shallow\\..*bob is broken.*6 games to play")
	f.run(play).ends(0, "12 games", "No game is left")
	if !strings.HasPrefix(f.read("class.jsonl"), `{"format":"bitply-tournament","version":2,`) {
		t.Errorf("%.100s", f.read("class.jsonl"))
	}
	moves := f.read("ann/move.sh")
	f.write("ann/move.sh", moves+"# changed\n")
	f.run(play).ends(0, "12 games", "again: ann\\..*6 games to play")
	f.write("ann/move.sh", moves)
	f.run(play).ends(0, "12 games", "No game is left")
}

func TestBrokenPlayersEarnNothingFromEachOther(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.agent("crashes", "exit 1")
	f.agent("stuck", "echo 1 1") // it passes the check
	f.write("class.csv", "name,cmd,proto\nsound,,random\ncrashes,./crashes\nmissing,./missing\nstuck,./stuck\n")
	f.run("arena tournament -roster class.csv -board 4 -each st=30 -out t").ends(0, "both players lose.*: 6", "")
	f.wantColumn("t", "points", "[crashes:0 missing:0 sound:6 stuck:0]")
	f.wantColumn("t", "games", "[crashes:6 missing:6 sound:6 stuck:6]")
	f.run("arena -board 4 -rounds 2 -each st=30 proto=tournament -engine cmd=./crashes -engine cmd=./crashes -out m").ends(0, "level, with 0.0%", "")
	f.wantColumn("m", "points", "[crashes:0 crashes-2:0]")
	f.run("arena report -o - -format sgf m").ends(0, `(RE\[Void\].*){4}`, "")
}

// wonByA returns a game of 3x3 Hex that a wins. The number chooses the loser's moves.
func wonByA(index, number int) string {
	free := strings.Fields(`"b1" "b2" "b3" "c1" "c2"`)
	x, y := free[number%5], free[(number+1+number/5%4)%5]
	if index%2 == 0 {
		return fmt.Sprintf(`"moves":["a1",%s,"a2",%s,"a3"],"winner":0,"reason":"black joins its edges"`, x, y)
	}
	return fmt.Sprintf(`"moves":[%s,"a3",%s],"winner":1,"reason":"b resigns"`, x, y)
}

func (f matchFolder) writeMatch(name, settings string, game func(index int) string, count int) {
	var games []string
	for index := range count {
		games = append(games, game(index))
	}
	f.write(name, matchFile(`"game":"hex","board":"3x3","allow_centre":true`+settings, []string{playerJSON("a", "htp"), playerJSON("b", "htp")}, games...))
}

func TestCrashesCountInAMatchsScore(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.writeMatch("m", "", func(index int) string {
		if index < 11 {
			return fmt.Sprintf(`"moves":[],"winner":%d,"reason":"a: it ended","fault":"crash"`, 1-index%2)
		}
		return wonByA(index, index)
	}, 20)
	f.wantColumn("m", "score", "[a:0.4500 b:0.5500]")
	f.run("arena report -o - m").ends(0, `id="verdict">b beats a, with 11 of 20 points \(55.0%\), 11 of them by forfeit. The games do not settle`, "")
}

func TestRepeatedGamesAreNoEvidence(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	const test = `,"sprt":{"elo0":0,"elo1":100,"alpha":0.05,"beta":0.05}`
	f.writeMatch("varied", test, func(index int) string { return wonByA(index, index/2) }, 40)
	f.run("arena report -o - varied").ends(0, `id="verdict">a beats b, with 40 of 40 [^<]*show clearly[^<]*accepted H1`, "")
	f.writeMatch("same", test, func(index int) string { return wonByA(index, 0) }, 40)
	f.run("arena report -o - same").ends(0, `id="verdict">a beats b, with 40 of 40 [^<]*do not settle[^<]*has not decided`, "")
	f.writeMatch("once", test, func(index int) string { return wonByA(index, 0) }, 2)
	f.wantColumn("same", "elo_low", f.column("once", "elo_low"))

	f.agent("agent", firstFree)
	f.agent("resigns", "while read command rest; do [ $command = genmove ] && echo = resign || echo =; echo; done")
	f.write("class.csv", "name,cmd,proto\nann,./agent\nbob,./resigns,htp\n")
	const play = "arena tournament -roster class.csv -board 3 -each st=30 -out t -rounds "
	f.run(play+"1").ends(0, "", "")
	once := f.column("t", "rating_low")
	f.run(play+"20").ends(0, "\nann wins with 40 of 40 points, ahead of bob with 0 of 40 points.\n\n[^\n]*do not settle whether ann is stronger", "")
	f.wantColumn("t", "rating_low", once)
}

func TestDepthAndNodesHaveNoTimeLimitOfTheirOwn(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.write("class.csv", "name,cmd,proto,depth,nodes,st\ndeep,,builtin,2\nmany,,builtin,,50\nhurried,,builtin,2,,2\nplain,,random\n")
	f.run("arena tournament -roster class.csv -board 4 -out t").ends(0, "12 games", "")
	f.run("arena report -o - t").ends(0, "proto=builtin depth=2 threads=1<", "").ends(0, "nodes=50 threads=1<", "").ends(0, "depth=2 threads=1 st=2s", "").ends(0, "random threads=1 st=3s", "")
	for _, game := range []string{"-game dc3", "-board 11 -swap sides"} {
		f.run("arena -rounds 1 -engine proto=builtin depth=1 -engine proto=random "+game).ends(0, `\nbuiltin +none .*\nrandom +1 s `, "")
	}
}

func TestReportsHoldNoCommands(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.put("hunter5/agent", "#!/bin/sh\necho \"$0 in $PWD cannot use $1, nor $TOKEN\" >&2; exit 1",
		"refuses", "#!/bin/sh\nwhile read command rest; do [ $command = login ] && echo \"? not $rest\" || echo =; echo; done")
	f.write("class.csv", "name,cmd,dir,proto,init\nann,env TOKEN=hunter2 ./agent --key=hunter3,hunter5\nbob,./refuses,,htp,login hunter4\ncy,./absent,"+f.path("hunter5")+"\n")
	f.run("arena tournament -roster class.csv -board 3 -each st=30 -out t").ends(0, "", "hunter2")
	f.run("arena -rounds 1 -each st=30 -out m -engine proto=random -engine proto=htp dir=hunter5 name=ann", "cmd=env TOKEN=hunter2 ./agent hunter3").ends(0, "", "hunter2")
	for _, report := range []string{"html t", "csv t", "sgf t", "html m", "sgf m"} {
		text := f.run("arena report -o - -format "+report).ends(0, "cannot use", "").stdout.String()
		for _, secret := range []string{"hunter", f.dir} {
			if at := strings.Index(text, secret); at >= 0 {
				t.Errorf("%s shows %.200s", report, text[max(at-100, 0):])
			}
		}
	}
}
