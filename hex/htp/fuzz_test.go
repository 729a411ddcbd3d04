package htp

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"bitply/hex/engine"
	"bitply/search"
)

func FuzzServe(f *testing.F) {
	f.Add("boardsize 4 3\n1 play b a1\nparam_game allow_swap 1\ngenmove w\nundo\nshowboard\nfinal_score\nvc-build b\nquit\n")
	f.Add("boardsize 3\ntime_settings 1 0 0\ntime_left b 1 0\nbitply-values\nbitply-line w\nbitply-mustplay\nloadsgf #2,a1b2 2\nsavesgf f\ndfpn-solve-state\n")
	f.Add("boardsize 4\nplay B (3,1)\nplay w swap\nkata-analyze W 1 allow W B8,C6 1 maxmoves 2\n\n7 lz-analyze\nkata-raw-nn 0\nclear_cache\n")
	f.Add("param_mohex ponder 1\nparam_mohex max_games 3\nparam_game allow_swap 1\nboardsize 3 4\nplay-game a1 swap-pieces b2\ngenmove b\nundo\n")
	e, err := engine.New(engine.Options{Search: search.Options{HashMB: 1, Threads: 1}})
	if err != nil {
		f.Fatal(err)
	}
	defer e.Close()
	reply := regexp.MustCompile(`^[=?][0-9]*( |\ninfo move |$)`)
	f.Fuzz(func(t *testing.T, script string) {
		s := &Server{Engine: e, MoveTime: time.Millisecond, Save: func(string, string) error { return nil }}
		s.Load = func(path string) (string, error) { return path, nil }
		var out strings.Builder
		// The interrupt stops a solver that would otherwise run for ever.
		if err := s.Serve(strings.NewReader("name\n"+script[:min(len(script), 1000)]+"\n# interrupt\n"), &out); err != nil {
			t.Fatal(err)
		}
		for text := range strings.SplitSeq(strings.TrimSuffix(out.String(), "\n\n"), "\n\n") {
			if !reply.MatchString(text) {
				t.Errorf("%q is not a reply", text)
			}
		}
	})
}
