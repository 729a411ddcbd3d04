package arena

import (
	"strings"
	"testing"

	"bitply/bench/arena/internal/play"
)

// Users keep files in this form, so it must go on loading.
const version1 = `{"format":"bitply-match","version":1,"settings":{"game":"hex","board":"2x2","players":[{"name":"a","proto":"random","threads":1,"overrun":"record","time_ns":1000000000,"hang_ns":20000000000},{"name":"b","proto":"htp","cmd":["b"],"overrun":"record","time_ns":1000000000,"hang_ns":20000000000}],"seed":1,"opening_plies":1}}
{"index":0,"players":["a","b"],"opening":1,"moves":["a1","b1","a2"],"seconds":[1.5,0.25],"overruns":[0,1],"winner":0,"reason":"black joins its edges"}
{"index":1,"players":["b","a"],"opening":1,"moves":["a1","a2","b2","b1"],"seconds":[0.75,0.5,0.5],"winner":1,"reason":"white joins its edges"}
{"index":2,"players":["a","b"],"opening":1,"moves":["b1"],"seconds":[0.1],"winner":0,"reason":"b: it ended","fault":"crash"}
{"index":3,"players":["b","a"],"opening":1,"moves":["b1","a1","a2"],"seconds":[0.5,0.3],"winner":0,"reason":"black joins its edges"}
`

func readEvent(text string) (*Event, error) {
	var e Event
	_, err := e.Read(strings.NewReader(text))
	return &e, err
}

// written is what a file of version 1 is written back as.
func written(text string) string { return strings.Replace(text, `"version":1`, `"version":2`, 1) }

func fileOf(t *testing.T, e *Event) string {
	var text strings.Builder
	if err := e.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestVersion1RoundTripsAndSumsUp(t *testing.T) {
	for _, text := range []string{version1, version1 + version1, "\ufeff" + strings.ReplaceAll(version1, "\n", "\r\n\r\n"), strings.TrimSpace(version1), version1 + `{"index":4,"pla`} {
		m, err := readEvent(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := fileOf(t, m); got != written(version1) {
			t.Errorf("written back as\n%s", got)
		}
		a, b := m.Standings()[0], m.Standings()[1]
		if a.Results != (Results{[3]int{1, 0, 3}, [5]int{2: 1, 4: 1}, 0}) || a.PlayedOut.Games != [3]int{1, 0, 2} || a.ForfeitWins != 1 || a.Seconds/float64(a.Turns) != 0.5 ||
			b.Results.Pairs != [5]int{0: 1, 2: 1} || b.Faults[play.Crash] != 1 || b.Overruns != 1 || b.WorstSeconds != 1.5 {
			t.Errorf("%+v\n%+v", a, b)
		}
	}
}

func TestBrokenFilesNameTheLine(t *testing.T) {
	for change, want := range map[[2]string]string{
		{`"version":1`, `"version":3`}:     "line 1: the match file has format version 3",
		{`bitply-match`, `other`}:          "line 1: this is not the header",
		{`"index":1,`, `"index":1`}:        "line 3: invalid character",
		{`"index":1,`, `"index":4,`}:       "line 3: game 4 is not between",
		{`"winner":1`, `"winner":7`}:       "line 3: this is not a whole game",
		{`"a2","b2"`, `"a2","a2"`}:         "line 3: move 3: cell a2 is occupied",
		{`"board":"2x2"`, `"board":"2x0"`}: "line 1: a 2x0 board",
	} {
		if _, err := readEvent(strings.Replace(version1, change[0], change[1], 1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", change, err, want)
		}
	}
}

func TestBadPlayersNameTheCause(t *testing.T) {
	for words, want := range map[string]string{
		"cmd=x": "needs proto=", "proto=htp": "needs cmd=", "proto=uci": "must be one of", "proto=random st=0": "more than zero",
		"proto=random colour=red": "unknown key", "proto=random depth=2": "another kind's setting", "random": "not key=value",
	} {
		if _, err := ParsePlayer(strings.Fields(words)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", words, err, want)
		}
	}
}
