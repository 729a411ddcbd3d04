package terminal

import (
	"regexp"
	"strings"
	"testing"

	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/search"
)

func TestSwapRule(t *testing.T) {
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
