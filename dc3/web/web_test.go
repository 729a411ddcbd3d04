package web

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"bitply/dc3/engine"
	"bitply/dc3/tablebase"
	"bitply/search"
)

func TestCalls(t *testing.T) {
	e, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashMB: 1}, Tablebases: tablebase.NewLibrary(t.TempDir(), func(error) {})})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	site := Board{Engine: e, Limits: engine.Limits{Depth: 7}, Decode: func(raw []byte) string { return string(raw) }}.Site()
	const resigned = "bitply dc3 log 1\nwhite \"<b>\"\nstart 0...1/1...0/0...1/1...0\nmoves 13E\nresult \"white wins: black resigned\""
	for _, c := range [][4]string{
		{"read", resigned, "", `"PW":\["\\u003cb\\u003e"\].*{"W":\["13E"\]}},{"parent":1,"properties":{"B":\["resign"\]}}\],"shown":\["13E"\]`},
		{"read", "22E", "", `"START":\["\.{7}/`},
		{"read", "0...1\n1...0\n.0..1\n1...0", "", `"START":\["0...1/1...0/.0..1/1...0"\]`},
		{"read", "13E 13E", "", "move 2, 13E, is illegal"},
		{"read", strings.Repeat("11E 51W 21W 41E ", 2501), "", "at most 10000"},
		{"analyse", "13E 51W 52W", "", `"moves":\[{"move":"12E","result":"win","plies":9,"exact":true}(,{"move":"...","result":"loss","plies":\d+,"exact":true}){7}\]`},
		{"analyse", strings.Repeat("11E 51W 21W 41E ", 2), "", "the game is over"},
		{"move", "13E 51W 52W", "best", `^{"move":"12E"}$`},
		{"move", "22E", "easy", `^{"move":"\d\d[NSEW]"}$`},
		{"move", "22E", "", "the level must be"},
		{"review", resigned, "", `"deciding":2`},
		{"review", "0...1/1...0/0...1/1...0", "", "no moves to review"},
	} {
		var last []byte
		request, _ := json.Marshal(map[string]any{"file": []byte(c[1]), "game": c[1], "level": c[2]})
		if err := site.Calls[c[0]](t.Context(), request, func(value any) { last, _ = json.Marshal(value) }); err != nil {
			last = []byte(err.Error())
		}
		if !regexp.MustCompile(c[3]).Match(last) {
			t.Errorf("%s %.80q: %.600s", c[0], c[1], last)
		}
	}
}
