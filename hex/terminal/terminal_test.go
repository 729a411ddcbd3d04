package terminal

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/search"
)

func TestDialogues(t *testing.T) {
	e, err := engine.New(engine.Options{Search: search.Options{HashMB: 4, Threads: 1}})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	for _, c := range []struct {
		swap        bool
		engine      rules.Player
		typed, want string
	}{
		{true, rules.White, "e5", `may swap.*2\. white plays swap-pieces.*black> `},
		{false, rules.White, "e5", `2\. white plays [a-i]\d`},
		{true, rules.White, "a1", `2\. white plays [a-i]\d`},
		{true, rules.White, "e5\nundo\nhint", `swap-pieces.*may swap.*Hint: [a-i]\d \(by the swap rule\)`},
		{true, rules.Black, "SWAP", `1\. black plays (.[1289]|[abhi].)\n.*Type swap.*2\. white plays swap-pieces.*3\. black plays`},
		{false, rules.Black, "", `1\. black plays [c-g][3-7]\n[^T]*white> `},
		{true, rules.White, "e5\ntop 2\nundo\ntop 1\ntop x", `black> move +chance +visits +line\n([a-i]\d +\d+% [^\n]*\n){2}black> .*> move[^\n]*\n[a-i]\d +\d+% [^\n]*\n[^\n]*may swap.*as in top 5`},
		{false, rules.White, "review\na1\nhint\nreview", `no moves to review.*Hint: [a-i]\d \(\d+%\).*\n +1 +black +a1 .*\n +2 +white .*unfinished\.\nBlack: `},
		{true, rules.Black, "swap-sides\nundo\nredo\nredo\ni9", `3\. white plays.*white> .*black> There is no move to redo.*4\. black plays i9.*5\. white plays`},
		{false, rules.White, "a1\nundo\nb1\nredo", `1\. black plays b1.*There is no move to redo`},
		{false, rules.White, "a1\nresign\nreview\nundo\nb1", `white wins.*White won\..*3\. black plays b1`},
		{false, rules.White, "resign\nb1\nreview", `white wins\.\n[^\n]*\n$`},
		{true, rules.Black, "swap-sides\nundo\nswap", `3\. white plays.*black> .*white> .*2\. white plays swap-pieces.*3\. black plays`},
	} {
		var out strings.Builder
		s := Session{Adviser: e, Playouts: 60, Swap: c.swap, In: strings.NewReader(c.typed), Out: &out}
		s.Engines[c.engine] = e
		if err := s.Play(t.Context(), record.NewGame(rules.NewPosition(rules.Square(9)))); err != nil || !regexp.MustCompile("(?s)"+c.want).MatchString(out.String()) {
			t.Errorf("%+v: %v\n%s", c, err, &out)
		}
	}
}

func TestRedoKeepsComments(t *testing.T) {
	source, err := record.Read("(;GM[11]SZ[5];B[a1]C[first];W[b2]C[second];B[c3])")
	if err != nil {
		t.Fatal(err)
	}
	var saved []string
	s := Session{In: strings.NewReader("undo\nundo\nundo\nredo\nredo\nredo"), Out: io.Discard, SavePath: "game.sgf", Save: func(_, text string) error {
		saved = append(saved, text)
		return nil
	}}
	if err := s.Play(t.Context(), source.Game); err != nil || len(saved) != 7 || strings.Contains(saved[3], "first") || saved[5] != saved[1] || saved[6] != saved[0] {
		t.Errorf("%v: %q", err, saved)
	}
}
