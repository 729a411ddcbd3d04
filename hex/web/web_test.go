package web

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"bitply/hex/engine"
	"bitply/search"
	"bitply/search/serve"
)

func newSite(t *testing.T, playouts uint64) serve.Site {
	e, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashMB: 8}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return Board{Engine: e, Playouts: playouts, Decode: func(raw []byte) (string, error) { return string(raw), nil }}.Site()
}

func file(text string) string {
	request, _ := json.Marshal(upload{File: []byte(text)})
	return string(request)
}

func TestCalls(t *testing.T) {
	site := newSite(t, 300)
	for _, c := range [][3]string{
		{"read", file(`(;GM[11]SZ[3];B[a1]C[a\]b](;W[b2])(;W[c3]IP[]))`), `{"parent":0,"properties":{"B":\["a1"\],"C":\["a\]b"\]}},{"parent":1,.*"b2".*{"parent":1,.*"c3"`},
		{"read", file("#5,c2:s,a1"), `"a1".*"shown":\["c2","swap-pieces"\],"swap":true`},
		{"read", file("(;GM[11])(;GM[11])"), `^{"collection":true}$`},
		{"read", file("(;GM[11];B[a1]" + strings.Repeat("(;W[b1])", maxNodes) + ")"), "more than 20000 moves"},
		{"read", file(strings.Repeat(" ", maxFileBytes+1)), "larger than 4 MB"},
		{"read", file("web.go"), "it is not SGF"},
		{"given", `{}`, "without a game"},
		{"sgf", `{"game":"#1,a1"}`, `RE\[B\+\]`},
		{"move", `{"game":"#7,d4","level":"best","swap":true}`, `"swap-pieces"`},
		{"move", `{"game":"#7,d4","level":"best"}`, `"[a-g]\d"`},
		{"move", `{"game":"#7,d4:s","level":"1","swap":true}`, `"[a-g]\d"`},
		{"move", `{"game":"#7,","level":"11"}`, "the level must be"},
		{"move", `{"game":"#1,a1","level":"1"}`, "the game is over"},
		{"analyse", `{"game":"#4,a1"}`, `"winner":"white".*"candidates":\[{"move":"..","chance":1,`},
		{"analyse", `{"game":"#4,a1a1"}`, "a1 is occupied"},
		{"why", `{"game":"(;GM[11]SZ[7]AB[d2][c4][b6]PL[W])","proof":true}`, `"proof":\["a7","b5","b7","c3","c5","d1","d3","e1"\].*"winner":"black"`},
		{"why", `{"game":"(;GM[11]SZ[15]AB[d2]AW[b9])"}`, `"black":\["d1","e1"\].*"edge":"top","group":\["d2"\],"carrier":\["d1","e1"\].*"edge":"left","group":\["b9"\]`},
		{"why", `{"game":"(;GM[11]SZ[9]AB[e2][d4][b8]AW[b6][g5]PL[W])"}`, `"mustPlay":\[[^]]*"c7"`},
		{"review", `{"game":"#5,a1c3d2e5","seconds":1}`, `"complete":true.*"number":4[^}]*"mark":"blunder"`},
		{"review", `{"game":"#5,a1","seconds":601}`, "from 1 to 600 seconds"},
		{"review", `{"game":"#5,","seconds":1}`, "no moves"},
		{"book", `{"game":"#11,f6","swap":true}`, `"candidates":\[{"move":"swap-pieces"`},
		{"swapmap", `{"game":"#2,"}`, `"a1","chance":0.*"b1","chance":1`},
		{"try", `{"game":"#3,","move":"a1"}`, `"wins":false`},
		{"try", `{"game":"#3,","move":"d1"}`, "off the 3x3 board"},
	} {
		var last []byte
		if err := site.Calls[c[0]](t.Context(), []byte(c[1]), func(value any) { last, _ = json.Marshal(value) }); err != nil {
			last = []byte(err.Error())
		}
		if !regexp.MustCompile(c[2]).Match(last) {
			t.Errorf("%s %.80s: %.600s", c[0], c[1], last)
		}
	}
}

func TestAnalysisGoesOnUntilItsPageLeaves(t *testing.T) {
	site := newSite(t, 0)
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	var nodes []uint64
	err := site.Calls["analyse"](ctx, []byte(`{"game":"#13,a1m13g2"}`), func(value any) {
		var report struct{ Nodes uint64 }
		text, _ := json.Marshal(value)
		_ = json.Unmarshal(text, &report)
		if nodes = append(nodes, report.Nodes); len(nodes) == 5 {
			leave()
		}
	})
	if err != context.Canceled || nodes[4] <= nodes[0] {
		t.Errorf("%v after %v nodes", err, nodes)
	}
	// A proof ends it.
	if err := site.Calls["analyse"](t.Context(), []byte(`{"game":"#3,b2"}`), func(any) {}); err != nil {
		t.Error(err)
	}
}
