package tournament

import (
	"bytes"
	"errors"
	"io"
	"log"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/search"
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
	r, err := record.ParseRequest(sample)
	if err != nil || r.String() != sample || r.Position.Size().Name(r.Position.Stones(rules.Black).First()) != "e2" {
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
		if bad := new(record.RequestError); !errors.As(err, &bad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", text, err, want)
		}
	}
}

// faultyLog misbehaves when it is written to, which is in the middle of the search.
type faultyLog func()

func (fault faultyLog) Write(text []byte) (int, error) {
	if bytes.Contains(text, []byte("depth")) {
		fault()
	}
	return len(text), nil
}

func brokenThought() { panic("broken") }

func TestWatchdogAnswersInTime(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	e, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashMB: 4}, NoBook: true})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	nothing, late := func() {}, func() { time.Sleep(time.Hour) }
	for name, fault := range map[string]struct{ load, search, save func() }{
		"slow load": {late, nothing, nothing}, "late search": {nothing, late, nothing}, "slow save": {nothing, nothing, late}, "panic": {nothing, brokenThought, nothing},
	} {
		e.Forget()
		synctest.Test(t, func(t *testing.T) { // on a clock that is simulated
			a := Agent{Engine: e, Deadline: time.Now().Add(time.Second), Playouts: 10, Log: faultyLog(fault.search)}
			a.Load = func(string) ([]byte, error) { fault.load(); return nil, nil }
			a.Save = func(string, []byte) error { fault.save(); return nil }
			var out strings.Builder
			err := a.Run(strings.NewReader(sample), &out)
			r, _ := record.ParseRequest(sample)
			if cell, _ := record.ParseAnswer(out.String(), r.Position.Size()); err != nil || r.Position.Check(cell) != nil || !time.Now().Before(a.Deadline) {
				t.Errorf("%s: %q, %v, with %v left", name, &out, err, time.Until(a.Deadline))
			}
			time.Sleep(100 * time.Hour)
		})
	}
	if !strings.Contains(logged.String(), "brokenThought") {
		t.Errorf("the panic was logged as %q", &logged)
	}
}
