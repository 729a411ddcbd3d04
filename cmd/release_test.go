package cmd

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bitply/bitboard"
	"bitply/dc3"
	"bitply/dc3/gamelog"
	"bitply/dc3/tablebase"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/search"
)

// release is a scratch copy of the files that a release wrote; see .release/record.sh.
type release struct {
	*testing.T
	dir string
}

func eachRelease(t *testing.T, test func(release)) {
	folders, _ := filepath.Glob("testdata/releases/*")
	if len(folders) == 0 {
		t.Fatal("no release is recorded")
	}
	for _, folder := range folders {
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

func TestReleasedStateFileGivesItsProof(t *testing.T) {
	eachRelease(t, func(r release) {
		request := r.read("proved.request")
		d, err := record.Parse(request)
		r.must(err)
		p := d.Position()
		for _, recalls := range []bool{false, true} {
			e, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashMB: 4}})
			r.must(err)
			defer e.Close()
			if recalls {
				r.must(e.Recall([]byte(r.read("proved.state")), p.Size()))
			}
			if a := e.Solve(r.Context(), p, bitboard.Set128{}, nil); !a.Score.IsWin() || (a.Nodes == 0) != recalls {
				r.Errorf("%+v; state recalled: %v", a, recalls)
			}
		}
		r.run(request, "hex -time 1m -v").ends(0, "^"+r.read("proved.answer")+"$", "score win  nodes 0 ")
	})
}

func TestReleasedStateFileOfASearchOpens(t *testing.T) {
	eachRelease(t, func(r release) {
		d, err := record.Parse(r.read("searched.request"))
		r.must(err)
		p := d.Position()
		var scores [2][]engine.Value
		for recalls := range scores {
			e, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashMB: 4}})
			r.must(err)
			defer e.Close()
			if recalls == 1 {
				r.must(e.Recall([]byte(r.read("searched.state")), p.Size()))
			}
			scores[recalls] = e.Values(p)
			if a := e.Think(r.Context(), p, engine.Limits{Nodes: 200}); p.Check(a.Move) != nil || a.Score.Proved() {
				r.Errorf("%+v on\n%v", a, p)
			}
		}
		// The stored evaluations are the network's own, rounded to a point.
		if !slices.EqualFunc(scores[0], scores[1], func(a, b engine.Value) bool { return max(a.Score-b.Score, b.Score-a.Score) <= 1 }) {
			r.Errorf("%v\nin place of\n%v", scores[1], scores[0])
		}
	})
}

func TestReleasedSGFOpens(t *testing.T) {
	eachRelease(t, func(r release) {
		for name, want := range map[string]string{
			"played.sgf":  `4x3 ["human" "human"]: black a1, white b2, black c1,`,
			"swapped.sgf": `5x5 ["" ""]: black b1, white swap-pieces, black c3, white resign,`,
		} {
			d, err := record.Parse(r.read(name))
			r.must(err)
			size := d.Position().Size()
			got := fmt.Sprintf("%v %q:", size, d.Players)
			for i := range d.Len() {
				got += fmt.Sprintf(" %v %s,", d.Move(i).Player, d.Move(i).Name(size))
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
		log, err := gamelog.Parse(r.read("game.log"))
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
		stored, err := tablebase.Open(r.dir, dc3.Small)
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

// matchObjects returns a match file's settings, and its games by index.
func (r release) matchObjects(text string) map[string]any {
	objects := map[string]any{}
	for line := range strings.Lines(text) {
		var object map[string]any
		r.must(json.Unmarshal([]byte(line), &object))
		if index, isGame := object["index"]; isGame {
			objects[fmt.Sprint("game ", index)] = object
		} else {
			objects["settings"] = object["settings"]
		}
	}
	return objects
}

func TestReleasedMatchFilesOpenAndResume(t *testing.T) {
	eachRelease(t, func(r release) {
		for game, count := range map[string]int{"hex": 24, "dc3": 4} {
			name := game + ".jsonl"
			text := r.read(name)
			got := r.matchObjects(r.run("", "arena merge", name).ends(0, "", "^$").stdout.String())
			for key, want := range r.matchObjects(text) {
				if !holds(got[key], want) {
					r.Errorf("%s of %s was\n%v, and is written back as\n%v", key, name, want, got[key])
				}
			}
			// A resume needs equal settings, so each flag and player key must still mean what it did.
			arguments := strings.Split(strings.TrimSpace(r.read(game+".arguments")), "\n")
			r.run("", "arena -out "+name, arguments...).ends(0, fmt.Sprintf(": %d games\n", count), "")
			if r.read(name) != text {
				r.Errorf("resuming the finished %s changed it", name)
			}
		}
		r.run("", "arena report dc3.jsonl").ends(0, `builtin +\+4 =0 -0 `, "")
	})
}

// The recorded interface has the flags' names, but not the words that they take.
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
