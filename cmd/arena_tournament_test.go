//go:build unix

package cmd

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// firstFree is an agent that takes the first free cell.
const firstFree = `read kind; [ $kind = tagline ] && echo "${tagline:-first free}" && exit
read state; read turn; read size; y=0
while read row; do
	y=$((y + 1)) x=0
	for cell in $row; do x=$((x + 1)); [ $cell = - ] && echo $x $y && exit; done
done`

func (f matchFolder) agent(name, body string) {
	f.must(os.WriteFile(f.path(name), []byte("#!/bin/sh\n"+body+"\n"), 0o755))
}

// scores returns the rows of a file's CSV report, by column name.
func (f matchFolder) scores(file string) (rows []map[string]string) {
	f.t.Helper()
	f.run("arena report -o scores.csv", file).ends(0, "Wrote", "")
	cells, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(f.read("scores.csv"), "\ufeff"))).ReadAll()
	f.must(err)
	for _, row := range cells[1:] {
		rows = append(rows, map[string]string{})
		for i, name := range cells[0] {
			rows[len(rows)-1][name] = row[i]
		}
	}
	return rows
}

func randomEntrants(count int) (rows string) {
	for i := range count {
		rows += fmt.Sprintf("student%02d,,random\n", i)
	}
	return rows
}

func TestClassOfThirtyLivesThroughKillsAndALateEntrant(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	f := matchFolder{t, t.TempDir()}
	f.must(exec.Command("mkfifo", f.path("pipe")).Run())
	children, err := os.OpenFile(f.path("pipe"), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	f.must(err)
	defer children.Close()
	roster := "name,cmd,proto,st,overrun,hang\n" + randomEntrants(21) + "missing,./missing\n"
	for _, agent := range [][3]string{
		{"sound", firstFree},
		{"crashes", "echo Traceback >&2; exit 1"},
		{"hangs", "exec sleep 600", "20ms,record,20ms"},
		{"late", "exec sleep 1", "5ms"},
		{"tardy", "exec sleep 1", "5ms,game"},
		{"illegal", "echo 1 1"},
		{"floods", "exec yes"},
		{"breeds", "sleep 600 >pipe &\n" + firstFree},
	} {
		f.agent(agent[0], agent[1])
		roster += fmt.Sprintf("%s,./%[1]s,,%s\n", agent[0], agent[2])
	}
	f.write("class.csv", roster)
	const play = "arena tournament -roster class.csv -board 3,4,5 -each st=60 -concurrency 4 -force-concurrency -out class.jsonl"
	games := func() int {
		text, _ := os.ReadFile(f.path("class.jsonl"))
		return strings.Count(string(text), `"winner"`)
	}
	for _, enough := range []int{300, 900} {
		p := f.run(play).start()
		for goal := games() + 100; goal <= enough; goal += 100 {
			f.await("there are more games", func() bool { return games() >= goal })
		}
		p.Process.Kill()
		p.ends(-1, "^$", "not sandboxed.*24 of 30 entrants passed")
	}
	f.write("class.csv", roster+"newcomer,,random\n")
	f.run(play).ends(0, "31 entrants, 2790 games", `New: newcomer\.`)
	if games() != 31*30*3 {
		t.Errorf("the file has %d games", games())
	}

	var got []string
	byName := map[string]map[string]string{}
	for _, r := range f.scores("class.jsonl") {
		byName[r["name"]] = r
		got = append(got, fmt.Sprintf("%02s", r["rank"])+" "+strings.Join([]string{r["name"], r["points"], r["games"], r["crashes"], r["hangs"], r["illegal"], r["lost_on_time"], r["late_moves"]}, " "))
	}
	if want := recount(t, f.read("class.jsonl")); !slices.Equal(got, want) {
		t.Errorf("the standings are\n%s\nand the recount is\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	for name, column := range map[string]string{"missing": "crashes", "crashes": "crashes", "hangs": "hangs", "late": "late_moves", "tardy": "lost_on_time", "illegal": "illegal", "floods": "illegal"} {
		if r := byName[name]; len(r[column]) < 3 || r["games"] != "180" {
			t.Errorf("%s should have over 100 %s: %v", name, column, r)
		}
	}
	for _, name := range []string{"sound", "breeds"} {
		if r := byName[name]; r["crashes"]+r["hangs"]+r["illegal"]+r["late_moves"] != "0000" || r["tagline"] != "first free" {
			t.Errorf("%s: %v", name, r)
		}
	}
	children.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := children.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("an agent's child lives on: %v", err)
	}
}

func TestTournamentCheckNamesEachCause(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	roster := "name,cmd,st,dir\nbare,sound\nabsent,./absent\nnowhere,./sound,,nowhere\n"
	want := []string{"bare is broken:\n.*write ./sound", "absent is broken:\n.*there is no ./absent", "nowhere is broken:\n.*not a folder"}
	for _, c := range [][4]string{
		{"sound", "#!/bin/sh\n" + firstFree, "", "3 of 15 entrants passed"},
		{"mute", "#!/bin/sh\ntagline=é\n" + firstFree, "", "mute plays:\n.*not plain ASCII"},
		{"talks", "#!/bin/sh\necho noise >&2\n" + firstFree, "", ""},
		{"crashes", "#!/bin/sh\nprintf 'Traceback:\\n  line 3\\n' >&2; exit 1", "", "crashes is broken:\n    it ended with exit status 1; its last output: Traceback:\n      line 3\n"},
		{"debugs", "#!/bin/sh\necho thinking", "", `"thinking" is not a column and a row\n.*standard error`},
		{"centre", "#!/bin/sh\necho 4 4", "", "4 4 is the centre"},
		{"slow", "#!/bin/sh\nsleep 0.1; echo 1 1", "50ms", `slow is broken:\n    it (answered after .*, and the limit is 50ms|gave no answer)`},
		{"stuck", "#!/bin/sh\nprintf '1 1'; exec sleep 600", "50ms", "stuck is broken:\n    it gave no answer within 1.1s\n.*line break, and flush"},
		{"windows", "#!/bin/sh\r\n", "", "ends in CRLF"},
		{"foreign", "MZ", "", "neither a program for this machine"},
		{"python9", "#!/no/python9\n", "", `interpreter "/no/python9" is not found`},
		{"locked", "#!/bin/sh\n", "", "chmod \\+x"},
	} {
		f.must(os.WriteFile(f.path(c[0]), []byte(c[1]), 0o755))
		roster, want = roster+fmt.Sprintf("%s,./%[1]s,%s\n", c[0], c[2]), append(want, c[3])
	}
	f.must(os.Chmod(f.path("locked"), 0o644))
	f.write("class.csv", roster)
	// The roster's paths start from its own folder, not from the arena's.
	p := run(t, "", "arena tournament -check -each st=30 -roster", f.path("class.csv")).ends(1, "", "630 games to play.*about .*broken entrants: 12")
	for _, pattern := range want {
		p.ends(1, pattern, "")
	}
	if files, _ := os.ReadDir(p.Dir); len(files) > 0 || strings.Contains(p.stdout.String(), "talks") {
		t.Errorf("it wrote %v, and said\n%s", files, &p.stdout)
	}
}

func TestTournamentCheckStartsFromTheOpening(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.agent("engine", "while read command rest; do [ $command = genmove ] && echo = a1 || echo =; echo; done")
	f.write("class.csv", "name,cmd,proto\nengine,./engine,htp\n"+randomEntrants(1))
	f.write("openings", "a1\n")
	const check = "arena tournament -roster class.csv -board 3 -each st=30 -check "
	f.run(check).ends(0, "^2 of 2 entrants passed", "")
	f.run(check+"-openings file=openings").ends(1, "played a1: .*occupied", "")
}

func TestTournamentReplaysOnlyWhatChanged(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	const play = "arena tournament -roster class.csv -board 3,4 -each st=30 -out t "
	head, others := "name,cmd,proto,version\n", randomEntrants(3)
	f.agent("agent", "exit 1")
	f.write("class.csv", head+others+"ann,./agent\n")
	f.run(play).ends(0, `24 games.*\n4 +ann +0 +12 `, "ann is broken.*24 games to play")
	before := f.read("t")
	f.write("class.csv", head+"ann,./agent\n"+others)
	if f.run(play+"-board 4,3").ends(0, "24 games", "No game is left"); f.read("t") != before {
		t.Error("the same roster in another order changed the file")
	}

	f.agent("agent", firstFree)
	f.run(play).ends(0, "24 games.*first free.*replaced or withdrawn: 12", "again: ann.*12 games to play")
	f.write("class.csv", head+others+"ann,./agent,,2\n")
	f.run(play).ends(0, "24 games", "again: ann.*12 games to play")
	f.write("class.csv", head+others)
	f.run(play).ends(0, "3 entrants, 12 games", "no longer count: ann.*No game is left")
	f.write("class.csv", head+others+"ann,./agent\n")
	f.run(play).ends(0, "4 entrants, 24 games", "New: ann.*No game is left")
	f.run(play+"-rounds 2").ends(0, "48 games", "24 games to play")
	f.write("class.csv", head+others+"ann,./agent\nbob,,random\n")
	f.run(play).ends(0, "80 games", "32 games to play")
	if !strings.HasPrefix(f.read("t"), before) {
		t.Error("the file lost some of its lines")
	}

	f.refuses(f.run(play+"-each st=2"), "t", "every entrant's settings have changed.*time is 30s there, and 2s here")
	f.refuses(f.run(play+"-board 3"), "t", "boards is 3x3,4x4 there, and 3x3 here")
	f.refuses(f.run(play+"-allow-centre"), "t", "AllowCentre is false there")
	f.refuses(f.run(quickMatch+"-out t"), "t", "holds a tournament")
	f.refuses(f.run(play+"-out class.csv"), "class.csv", "would replace the input")
	f.refuses(f.run("arena report -o class.csv t"), "class.csv", "it is a roster")
	f.run(quickMatch+"-out m").ends(0, "", "")
	f.refuses(f.run(play+"-out m"), "m", "holds a match")
	f.refuses(f.run("arena merge -o m t"), "m", "holds a tournament")
	f.refuses(f.run("arena report -o t m"), "t", "it is a match file")
}

func TestTournamentShardsMergeIntoTheWhole(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	const play = "arena tournament -roster class.csv -board 4,5 -each st=30 -out "
	for _, entrants := range []int{5, 6} {
		f.write("class.csv", "name,cmd,proto\n"+randomEntrants(entrants))
		f.run(play+"whole").ends(0, "", "")
		for shard := 1; shard <= 3; shard++ {
			f.run(play+fmt.Sprintf("part%d -shard %[1]d/3", shard)).ends(0, " leads .*yet to be played|shared.*yet to be played", "")
		}
	}
	f.run("arena merge -o merged part1 part2 part3").ends(0, "6 entrants, 60 games", "^$")
	f.run("arena merge -o merged part2").ends(0, "6 entrants, 60 games", "were already")
	if whole, merged := f.scores("whole"), f.scores("merged"); fmt.Sprint(whole) != fmt.Sprint(merged) {
		t.Errorf("%v\n%v", whole, merged)
	}
	f.run(play+"merged").ends(0, "60 games", "No game is left")

	whole := f.read("whole")
	for _, length := range []int{10, strings.Index(whole, "\n") + 20, len(whole) - 20} {
		f.write("cut", whole[:length])
		f.run(play+"cut").ends(0, "60 games", "")
	}
	f.run(play+"alone -gauntlet student03").ends(0, `20 games.*student03 has \d+ of 20 points in its gauntlet`, "20 games to play")
	f.run(play+"alone").ends(0, "60 games", "40 games to play")
	f.run(play+"alone -gauntlet student03").ends(0, "60 games.* (wins|is shared)", "No game is left")
	f.run(play+"alone -gauntlet nobody").ends(2, "^$", "not in the roster")
}

func TestTournamentOfDynamicConnect3(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.write("class.csv", "name,cmd,proto\nsound,'"+filepath.Join(binaries, "dc3")+"' connect -pause=0 -time=20ms -board={board} {host}:{port} {game} {color}\nlost,true\nrandom,,random\n")
	f.run("arena tournament -game dc3 -roster class.csv -each threads=1 -out t").ends(0, `on 5x4, 7x6: 3 entrants, 12 games.*\n3 +lost +0 +8 `, "lost is broken.*has no {port}")
	if !strings.Contains(f.read("t"), `"overrun":"game","time_ns":10000000000`) {
		t.Errorf("%.1000s", f.read("t"))
	}
	f.run("arena report -o games.sgf t").ends(1, "^$", "for games of Hex")
}

func TestScoresKeepFormulasAsText(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	f.agent("agent", "tagline='@SUM(1);+2'\n"+firstFree)
	f.write("class.csv", "name,cmd,proto\n=1+1,./agent\n-José,,random\n")
	f.run("arena tournament -roster class.csv -board 3 -each st=30 -out t").ends(0, "", "")
	f.run("arena -board 3 -rounds 1 -each st=30 -out m -engine name==1+1 proto=tournament cmd=./agent -engine name=-José proto=random").ends(0, "", "")
	for _, file := range []string{"t", "m"} {
		taglines := map[string]string{}
		for _, row := range f.scores(file) {
			taglines[row["name"]] = row["tagline"]
		}
		if fmt.Sprint(taglines) != "map['-José: '=1+1:'@SUM(1);'+2]" || !strings.HasPrefix(f.read("scores.csv"), "\ufeffrank,name,") {
			t.Errorf("%s", f.read("scores.csv"))
		}
	}
}
