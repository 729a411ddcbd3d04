package record

import (
	"errors"
	"strings"
	"testing"

	"bitply/hex/rules"
)

const golemSource = "GC[ game #1]SO[http://www.littlegolem.com]"

// shown is the summary of the position that a text points at.
func shown(t *testing.T, text string) string {
	t.Helper()
	d, err := Read(text)
	if err != nil {
		return err.Error()
	}
	if again, err := Read(d.SGF()); err != nil || again.SGF() != d.SGF() || again.Position() != d.Position() {
		t.Errorf("%.80q was written as %q: %v", text, d.SGF(), err)
	}
	if err := d.Show(); err != nil {
		t.Errorf("%.80q: %v", text, err)
	}
	return summary(d.Position())
}

func expectShown(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := shown(t, text); !strings.Contains(got, want) {
			t.Errorf("%.120q gave %q, want %q", text, got, want)
		}
	}
}

func TestLinksAreFoundInText(t *testing.T) {
	const site, two = "https://hexworld.org/board/", "9x9 B:e5 W:c6 black"
	expectShown(t, map[string]string{
		"#r9c1,b4":   "11x11 B:b4 W: white",
		"#,b4":       "11x11 B:b4 W: white",
		site + "#c1": "11x11 B: W: black",
		"#7":         "7x7 B: W: black",
		"9c1":        "9x9 B: W: black",
		"'9,e5c6'\n": two,
		"Game #3, see " + site + "#9,e5c6, f3 lost it.": two,
		"move 2 of " + site + "#9,e5c6":                 two,
		"[" + site + "#9,e5c6](" + site + "#9,e5c6)":    two,
		"<a href=\"" + site + "#9,e5c6\">it</a>":        two,
		"go?to=" + site + "%239%2Ce5c6&from=mail":       two,
		"100% sure: " + site + "#9,e5c6:\nThanks":       two,
		site + "#9,e5c6\n\n2 days ago":                  two,
		"> " + site + "#9\n> c1,e\n> 5c6 was the game":  two,
		site + "#9,e5c\n6 was the game":                 two,
		site + "#11,c3a1\n1":                            "B:c3 W:a11",
		site + "#9,e5c6,f3, I think":                    two,
		site + "#9,e5c6\nf3 was the game":               `whether "f3" goes on`,
		site + "#9,e5c6 f3":                             `whether "f3" goes on`,
		site + "#9,e5-c6":                               `whether "-c6" goes on`,
		site + "#9,e5\nc6zz3":                           `"zz3" is not a move`,
		"In game #3 I lost":                             "it is not SGF",
		"#7x5,f2,:sc3":                                  "7x5 B:f2 W: white",
		"#7x5,f2:sc7":                                   "5x7 B:c7 W:b6 white",
		"#5," + strings.Repeat(":p", maxMoves+1):        "more than 2000 moves",
	})
}

func TestLinkMayBeWrappedAnywhere(t *testing.T) {
	const link = "https://hexworld.org/board/#11r9c1%2Cb10:sh4:pk11,g8:rw"
	want := shown(t, link)
	if want != "11x11 B:h4k11 W:j2 white" {
		t.Fatal(want)
	}
	for i := range link {
		expectShown(t, map[string]string{link[:i] + "\r\n" + link[i:] + "\r\n": want})
	}
}

func TestMoveLists(t *testing.T) {
	const swapped = "11x11 B:f6 W:b3 white"
	expectShown(t, map[string]string{
		"C2 SWAP F6":                       swapped,
		"1. c2 2. swap\n3. f6 4. resign\n": swapped,
		"1.c2, 2.swap-pieces, 3 f6.":       swapped,
		"c2swapf6":                         swapped,
		"7x5: c2 pass d4":                  "7x5 B:c2d4 W: white",
		"c2 f6 oops":                       `move 3 of the list: "oops" is not a move`,
		"c2 c2":                            "move 2 of the list: cell c2 is occupied",
		"5x5 f1":                           "off the 5x5 board",
		strings.Repeat("pass ", 1e5):       "more than 2000 moves",
	})
	if s, err := Read("a1 m4"); err != nil || s.Position().Size() != rules.Square(13) {
		t.Errorf("a list that reaches m4 is not on 13x13: %v", err)
	}
}

func TestGoIsToldFromLittleGolemsHex(t *testing.T) {
	const isGo = "is a game of Go"
	expectShown(t, map[string]string{
		"(;SZ[9];B[ee])":                isGo,
		"(;SZ[9])":                      isGo,
		"(;SZ[9]HA[2]AB[cc][gg];W[ee])": isGo,
		"(;EV[go9.ch.1]SZ[9]" + golemSource + ";W[ee])":   isGo,
		"(;EV[havannah.1]SZ[9]" + golemSource + ";W[E5])": isGo,
		"(;SZ[9];B[e5])": "B:e5 W: white",
		"(;EV[null]SZ[9]" + golemSource + ";W[ee])": "B:e5 W: white",
		"(;EV[hex.ch.1]SZ[9]" + golemSource + ")":   "B: W: black",
		"(;GM[11]SZ[9]" + golemSource + ";W[ee])":   "B: W:e5 black",
	})
}

func TestLittleGolemsNamesAndResults(t *testing.T) {
	for _, name := range []string{"one", "[x]", "a]b", "a[b", `end\`, "a [b]; c", "[a][b]", "x [1] (y)", "名"} {
		s, err := Read("(;FF[4]EV[" + name + "]PB[" + name + "]PW[two]SZ[13]RE[W]" + golemSource + ";W[mg];B[swap])")
		if err == nil {
			s, err = Read(s.SGF())
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		_, over := s.Winner()
		if winner, known := s.Result(); s.Players != [2]string{name, "two"} || winner != rules.White || !known || over || !s.SwapRule {
			t.Errorf("%s was written as %s", name, s.SGF())
		}
	}
}

func TestLittleGolemsHeaderNeverSwallowsMoves(t *testing.T) {
	expectShown(t, map[string]string{
		"(;ff[4]ev[hex]sz[5]so[littlegolem];w[ab])":         "B:a2 W: white",
		"(;SO[littlegolem]" + strings.Repeat("EV[a]x", 1e5): "the value of EV has no closing ]",
	})
}

func TestPointRangesAndInitialPosition(t *testing.T) {
	expectShown(t, map[string]string{
		"(;GM[11]SZ[3]AB[c3:a1]AE[ab:cc]AW[b2:b2])":                     "B:c1b1a1 W:b2",
		"(;GM[11]SZ[3]AB[a1:d1])":                                       "cell d1 is off the 3x3 board",
		"(;GM[11]SZ[3]AB[a1:])":                                         "a range needs two cells",
		"(;GM[11]AB" + strings.Repeat("[a1:k11]", 1e5) + ")":            "more than 100000 cells",
		"(;GM[11](;B[a1])(;AB" + strings.Repeat("[a1:s19]", 1e5) + "))": "more than 100000 cells",
		"(;GM[11]SZ[3]IP[];B[a1])":                                      "B: W: black",
		"(;GM[11]SZ[3];IP[]B[a1];W[b1])":                                "B:a1 W: white",
		"(;GM[11]SZ[3](;B[a1];W[b1])(;B[c1]IP[]))":                      "B:a1 W:b1 black",
	})
}

func TestOneGameOfSeveral(t *testing.T) {
	for _, text := range []string{"(;GM[11]SZ[3]C[(;\\]])\n\n(;GM[11]SZ[4])junk(;GM[11]SZ[5])", "#3,a1\n#4,a1 and #5,a1"} {
		for number := 1; number <= 3; number++ {
			if s, err := ReadGame(text, number); err != nil || s.Position().Size() != rules.Square(2+number) {
				t.Errorf("game %d of %q: %v", number, text, err)
			}
		}
		if _, err := ReadGame(text, 4); err == nil || err.Error() != "there is no game 4: the last is 3" {
			t.Errorf("game 4 of %q: %v", text, err)
		}
		if _, err := Read(text); !errors.Is(err, ErrCollection) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
