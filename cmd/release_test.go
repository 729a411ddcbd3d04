package cmd

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"bitply/dc3"
	"bitply/dc3/tablebase"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/search"
)

// release is a scratch copy of the files that a release wrote; see .release/record.sh.
type release struct {
	*testing.T
	dir string
}

func eachRelease(t *testing.T, test func(release)) { eachReleaseWith(t, "game.log", test) }

// eachReleaseWith leaves out the releases that are older than a kind of file.
func eachReleaseWith(t *testing.T, pattern string, test func(release)) {
	files, _ := filepath.Glob("testdata/releases/*/" + pattern)
	if len(files) == 0 {
		t.Fatal("no release has", pattern)
	}
	for _, file := range files {
		folder := filepath.Dir(file)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			r := release{t, t.TempDir()}
			r.must(os.CopyFS(r.dir, os.DirFS(folder)))
			test(r)
		})
	}
}

func (r release) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r release) read(name string) string {
	r.Helper()
	data, err := os.ReadFile(filepath.Join(r.dir, name))
	r.must(err)
	return string(data)
}

// run prepares a program to run among the files, with the programs on its path.
func (r release) run(input, line string, more ...string) *process {
	p := run(r.T, input, line, more...)
	p.Dir, p.Env = r.dir, append(p.Env, "PATH="+binaries+string(os.PathListSeparator)+os.Getenv("PATH"))
	return p
}

// Each release's manual folder has the command lines that its README and docs show, on small
// inputs, with shorter times and counts, and with servers on loopback.
func TestReleasedManualStillWorks(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("takes a minute, and needs sh")
	}
	folders, _ := filepath.Glob("testdata/releases/*/manual")
	if len(folders) == 0 {
		t.Fatal("no release has a manual")
	}
	for _, folder := range folders {
		t.Run(filepath.Base(filepath.Dir(folder)), func(t *testing.T) { runScripts(t, folder) })
	}
}

func TestReleasedStateFileGivesItsProof(t *testing.T) {
	eachRelease(t, func(r release) {
		request := r.read("proved.request")
		d, err := record.Read(request)
		r.must(err)
		p := d.Position()
		for _, recalls := range []bool{false, true} {
			e, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashMB: 4}})
			r.must(err)
			defer e.Close()
			if recalls {
				r.must(e.Restore([]byte(r.read("proved.state")), p.Size()))
			}
			if a := e.Prove(r.Context(), p, analysis.Job{}); !a.Score.IsWin() || (a.Nodes == 0) != recalls {
				r.Errorf("%+v; state recalled: %v", a, recalls)
			}
		}
		r.run(request, "hex -time 1m -v").ends(0, "^"+r.read("proved.answer")+"$", "score win  nodes 0 ")
	})
}

func TestReleasedStateFileOfASearchOpens(t *testing.T) {
	eachRelease(t, func(r release) {
		d, err := record.Read(r.read("searched.request"))
		r.must(err)
		p := d.Position()
		var scores [2][]analysis.Candidate
		for recalls := range scores {
			e, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashMB: 4}})
			r.must(err)
			defer e.Close()
			if recalls == 1 {
				r.must(e.Restore([]byte(r.read("searched.state")), p.Size()))
			}
			scores[recalls] = e.Evaluate(p)
			if a := e.Search(r.Context(), p, analysis.Limits{Nodes: 200}); p.Check(a.Move) != nil || a.Score.Proved() {
				r.Errorf("%+v on\n%v", a, p)
			}
		}
		// Version 1's evaluations are the network's own, rounded to a point. Later ones are
		// partly averages, and TestReleasedStateFilesGiveTheirGraphs checks those.
		if r.read("searched.state")[8] == 1 && !slices.EqualFunc(scores[0], scores[1], func(a, b analysis.Candidate) bool { return max(a.Score-b.Score, b.Score-a.Score) <= 1 }) {
			r.Errorf("%v\nin place of\n%v", scores[1], scores[0])
		}
	})
}

// With the network that made it, all of a state is taken in, and so all is written back.
func TestReleasedStateFilesGiveTheirGraphs(t *testing.T) {
	eachReleaseWith(t, "network.bin", func(r release) {
		for _, side := range []string{"10", "15", "19"} {
			size, err := rules.ParseSize(side)
			r.must(err)
			e, err := engine.New(engine.Options{Search: search.Options{Threads: 1}, Network: filepath.Join(r.dir, "network.bin")})
			r.must(err)
			defer e.Close()
			stored := r.read("graph-" + side + ".state")
			r.must(e.Restore([]byte(stored), size))
			if again := e.Remember(); len(stored) < 4000 || len(again) < len(stored) {
				r.Errorf("on %v, %d bytes are written back as %d", size, len(stored), len(again))
			}
		}
	})
}

func TestReleasedCheckpointGivesItsProof(t *testing.T) {
	eachReleaseWith(t, "*.checkpoint", func(r release) {
		paths, _ := filepath.Glob(filepath.Join(r.dir, "*.checkpoint"))
		stored := r.read(filepath.Base(paths[0]))
		size, err := rules.ParseSize("7")
		r.must(err)
		e, err := engine.New(engine.Options{Search: search.Options{Threads: 1}})
		r.must(err)
		defer e.Close()
		r.must(e.Resume([]byte(stored), size))
		if again := e.Checkpoint(); len(again) < len(stored) {
			r.Errorf("%d bytes are written back as %d", len(stored), len(again))
		}
		if nodes := solvedNodes(r.run("", "hex solve -json -checkpoint . #7,c3"), "black"); nodes != 0 {
			r.Errorf("the finished solve took %d more nodes", nodes)
		}
	})
}

func TestReleasedSGFOpens(t *testing.T) {
	eachRelease(t, func(r release) {
		for name, want := range map[string]string{
			"played.sgf":  `4x3 ["human" "human"]: black a1, white b2, black c1,`,
			"swapped.sgf": `5x5 ["" ""]: black b1, white swap-pieces, black c3, white resign,`,
		} {
			d, err := record.Read(r.read(name))
			r.must(err)
			size := d.Position().Size()
			got := fmt.Sprintf("%v %q:", size, d.Players)
			for i := range d.Len() {
				got += fmt.Sprintf(" %v %s,", d.Ply(i).Player, d.Ply(i).Name(size))
			}
			if got != want {
				r.Errorf("%s holds %s", name, got)
			}
		}
		r.run("", "hex analyze -json -depth 1 played.sgf").ends(0, `"size":"4x3","turn":"white"`, "^$")
		r.run("loadsgf swapped.sgf\nfinal_score\n", "hex htp").ends(0, `^= \n\n= B\+`, "^$")
	})
}

func TestReleasedGameLogOpens(t *testing.T) {
	eachRelease(t, func(r release) {
		log, err := dc3.ParseLog(r.read("game.log"))
		r.must(err)
		if log.Players != [2]string{"human", "human"} || log.Start != dc3.Small.Start() ||
			fmt.Sprint(log.Moves) != "[11E 51W 21W 41E 11E 51W 21W 41E]" || log.Result != "draw by threefold repetition" {
			r.Errorf("%+v", log)
		}
		r.run("", "dc3 replay game.log").ends(0, "1. white plays 11E.*8. black plays 41E.*threefold", "^$")
	})
}

func TestReleasedTablebaseOpens(t *testing.T) {
	eachRelease(t, func(r release) {
		packed, err := gzip.NewReader(strings.NewReader(r.read("dc3-5x4.tb.gz")))
		r.must(err)
		image, err := io.ReadAll(packed)
		r.must(err)
		r.must(os.WriteFile(filepath.Join(r.dir, "dc3-5x4.tb"), image, 0o644))
		stored, err := tablebase.Open(filepath.Join(r.dir, "dc3-5x4.tb"), dc3.Small)
		r.must(err)
		defer stored.Close()
		r.must(stored.Verify())

		fresh, err := tablebase.Solve(r.Context(), dc3.Small, nil)
		r.must(err)
		if got, want := fmt.Sprint(stored.Counts()), fmt.Sprint(fresh.Counts()); got != want {
			r.Errorf("the counts are %s, want %s", got, want)
		}
		// The positions nearest the start have draws, and wins both near and far.
		queue, seen := []dc3.Position{dc3.Small.Start()}, map[dc3.Position]bool{}
		for i := range 5000 {
			p := queue[i]
			got, err := stored.Probe(p)
			r.must(err)
			if want, _ := fresh.Probe(p); got != want {
				r.Fatalf("%s with %v to move is a %v, want %v", p.Compact(), p.Turn(), got, want)
			}
			for _, move := range p.AppendMoves(nil) {
				if next := p.After(move); !seen[next] && !next.Outcome().Over() {
					queue, seen[next] = append(queue, next), true
				}
			}
		}
	})
}

// holds reports whether a JSON value has all that another has. Its objects may have more keys.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key := range want {
			if !holds(object[key], want[key]) {
				return false
			}
		}
		return true
	case []any:
		list, _ := got.([]any)
		return slices.EqualFunc(list, want, holds)
	}
	return got == want
}

// matchObjects returns the settings and the games of a match or a tournament, by their places.
func (r release) matchObjects(text string) map[string]any {
	objects := map[string]any{}
	for line := range strings.Lines(text) {
		var object map[string]any
		r.must(json.Unmarshal([]byte(line), &object))
		if index, isGame := object["index"]; isGame {
			objects[fmt.Sprint("game ", index)] = object
		} else if entries, isGame := object["entries"]; isGame {
			objects[fmt.Sprint("game ", object["board"], object["round"], entries)] = object
		} else if roster, isRoster := object["roster"]; isRoster {
			objects["roster"] = roster
		} else if _, isFirst := object["format"]; isFirst {
			objects["settings"], objects["boards"] = object["settings"], object["boards"]
		}
	}
	return objects
}

// mergesWhole checks that the arena writes back all that a file holds.
func (r release) mergesWhole(name string) {
	got := r.matchObjects(r.run("", "arena merge", name).ends(0, "", "^$").stdout.String())
	for key, want := range r.matchObjects(r.read(name)) {
		if !holds(got[key], want) {
			r.Errorf("%s of %s was\n%v, and is written back as\n%v", key, name, want, got[key])
		}
	}
}

func TestReleasedMatchFilesOpenAndResume(t *testing.T) {
	for match, count := range map[string]int{"hex": 24, "dc3": 4, "swap": 4} {
		name := match + ".jsonl"
		eachReleaseWith(t, name, func(r release) {
			r.mergesWhole(name)
			// A resume needs equal settings, so each flag and player key must still mean what it did.
			text, arguments := r.read(name), strings.Split(strings.TrimSpace(r.read(match+".arguments")), "\n")
			r.run("", "arena -out "+name, arguments...).ends(0, fmt.Sprintf(": %d games\n", count), "")
			if r.read(name) != text {
				r.Errorf("resuming the finished %s changed it", name)
			}
		})
	}
	eachRelease(t, func(r release) { r.run("", "arena report dc3.jsonl").ends(0, `builtin +\+4 =0 -0 `, "") })
}

func TestReleasedTournamentOpensAndResumes(t *testing.T) {
	eachReleaseWith(t, "class.jsonl", func(r release) {
		r.mergesWhole("class.jsonl")
		const standings = `12 games.*\n1 +strong +8 +8 .*\n2 +weak +4 +8 .* broken +0 +8 `
		r.run("", "arena report class.jsonl").ends(0, standings, "^$")
		before := r.matchObjects(r.read("class.jsonl"))
		r.run("", "arena tournament -roster class.csv -board 4,5 -rounds 1 -each threads=1 -out class.jsonl").ends(0, standings, "")
		after := r.matchObjects(r.read("class.jsonl"))
		if len(after) != len(before) {
			r.Errorf("%d games were played again", len(after)-len(before))
		}
		for key, game := range before {
			// A game that was played again would have other times.
			if strings.HasPrefix(key, "game") && !holds(after[key], game) {
				r.Errorf("%s was\n%v, and is now\n%v", key, game, after[key])
			}
		}
	})
}

func TestReleasedFlagValuesAreAccepted(t *testing.T) {
	for line, values := range map[string]string{
		"hex play -level":     "best hard medium easy beginner",
		"hex play -board":     "7 9x7",
		"dc3 play -level":     "best expert hard medium easy beginner",
		"dc3 play -algorithm": "full minimax alphabeta alpha-beta",
		"dc3 play -heuristic": "improved naive",
		"dc3 play -board":     "5x4 7x6",
		"dc3 play -turn":      "white black",
	} {
		for value := range strings.FieldsSeq(values) {
			run(t, "", line, value, "-version").ends(0, "^bitply ", "^$")
		}
		run(t, "", line, "nonsense", "-version").ends(2, "^$", "nonsense")
	}
}
