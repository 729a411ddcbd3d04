package tournament

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"bitply/hex"
	"bitply/hex/engine"
)

const sample = `move
HT000000.txt
3 1
7 7
      - - - - - - -
     - - 1 - - - -
    - - - - - - -
   - - - 2 - - -
  - - - - - - -
 - - - - - - -
- - - - - - -
`

func TestRequestRoundTrips(t *testing.T) {
	r, err := ParseRequest(sample)
	if err != nil || r.String() != sample || r.Position.Size().Name(hex.Cell(r.Position.Stones(hex.Black).First())) != "e2" {
		t.Errorf("%v\n%v", err, r)
	}
}

func TestSpellingChangesNothing(t *testing.T) {
	for _, text := range []string{
		"\ufeff" + sample, strings.TrimSpace(sample), strings.Replace(sample, "move", "MOVE", 1),
		strings.ReplaceAll(sample, "\n", "\r\n"), strings.ReplaceAll(sample, "\n", "\r"),
		strings.ReplaceAll(sample, "\n", "  \n\n"), strings.ReplaceAll(sample, " ", "\t"),
	} {
		// A byte at a time, from an input that never ends.
		open, _ := io.Pipe()
		r, err := readRequest(io.MultiReader(iotest.OneByteReader(strings.NewReader(text)), open), time.Minute)
		if err != nil || r.String() != sample {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestBadRequestsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                              `line 1: the request ends before "move"`,
		"hello\n":                       `line 1: expected "move"`,
		"move\nf\n1\n":                  "line 3: expected two numbers",
		"move\nf\n1 3\n":                "line 3: the player must be 1 or 2",
		"move\nf\n\n1 1\n20 20\n":       "line 5: a 20x20 board is not supported",
		"move\nf\n1 1\n2 2\n- -\n":      "line 6: the request ends before row 2",
		"move\nf\n1 1\n2 2\n- - -\n":    "line 5: row 1 has 3 cells",
		"move\nf\n1 1\n2 2\n- -\n- 3":   "line 6: cell 2 of row 2 is '3'",
		strings.Repeat("\n", 70_000):    "longer than",
		"move\nf\n5 1\n2 2\n1 2\n2 X\n": "line 6: the board has no cell left",
	} {
		err := Agent{Deadline: time.Now().Add(time.Minute)}.Run(strings.NewReader(text), nil)
		if bad := new(RequestError); !errors.As(err, &bad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", text, err, want)
		}
	}
}

// faulty reports 5 5, and then misbehaves.
type faulty struct{ think, remember func() }

func (f faulty) Think(_ context.Context, _ hex.Position, limits engine.Limits) engine.Analysis {
	limits.Progress(engine.Analysis{Move: hex.CellAt(4, 4)})
	f.think()
	return engine.Analysis{Move: hex.CellAt(3, 3)} // occupied
}
func (f faulty) Remember() []byte            { f.remember(); return nil }
func (faulty) Recall([]byte, hex.Size) error { return nil }

func TestWatchdogAnswersInTime(t *testing.T) {
	nothing, late := func() {}, func() { time.Sleep(time.Hour) }
	for name, thinker := range map[string]faulty{
		"late search": {late, nothing}, "slow save": {nothing, late}, "panic": {func() { panic("broken") }, nothing}, "illegal move": {nothing, nothing},
	} {
		request := strings.Replace(sample, "HT000000.txt", filepath.Join(t.TempDir(), "state"), 1)
		synctest.Test(t, func(t *testing.T) { // on a clock that is simulated
			var out strings.Builder
			deadline := time.Now().Add(time.Second)
			if err := (Agent{Thinker: thinker, Deadline: deadline}).Run(strings.NewReader(request), &out); err != nil || out.String() != "5 5\n" || !time.Now().Before(deadline) {
				t.Errorf("%s: %q, %v, with %v left", name, &out, err, time.Until(deadline))
			}
			time.Sleep(2 * time.Hour)
		})
	}
}

func TestStateIsSavedOnlyToRegularFiles(t *testing.T) {
	dir := t.TempDir()
	path := func(name string) string { return filepath.Join(dir, name) }
	// A folder has taken the temporary file's usual name.
	if err := errors.Join(os.MkdirAll(path("blocked.bitply-part/full"), 0o755), os.WriteFile(path("old"), []byte("a longer state"), 0o644)); err != nil {
		t.Fatal(err)
	}
	names := []string{"new", "old", "blocked"}
	if os.Symlink(path("old"), path("link")) == nil {
		names = append(names, "link")
	}
	for _, name := range names {
		err := saveState(path(name), []byte(name))
		if state, loadErr := loadState(path(name)); err != nil || loadErr != nil || string(state) != name {
			t.Errorf("%s: %q, %v, %v", name, state, err, loadErr)
		}
	}
	if info, err := os.Lstat(path("link")); err == nil && info.Mode().IsRegular() {
		t.Error("the link was replaced")
	}
	if _, err := loadState(dir); !errors.Is(err, errNotRegular) || !errors.Is(saveState(dir, nil), errNotRegular) {
		t.Errorf("a folder gave %v", err)
	}
}
