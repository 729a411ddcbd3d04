package record

import (
	"strings"
	"testing"

	"bitply/hex/rules"
)

// summary lists the stones in HTP names, and who is to move.
func summary(p rules.Position) string {
	text := p.Size().String()
	for player := range rules.Player(2) {
		text += " " + "BW"[player:player+1] + ":"
		for cell := range p.Stones(player).All() {
			text += p.Size().Name(cell)
		}
	}
	return text + " " + p.Turn().String()
}

func TestEveryFormIsReadAndWrittenBack(t *testing.T) {
	for text, want := range map[string]string{
		"(;FF[4]GM[11]SZ[7];B[a1];W[c2])":                                        "7x7 B:a1 W:c2 black",
		"\ufeff(;gm[11]sz[5:7]\r\n;B[e\r\n7]C[a \\] (; b];W[resign])":            "5x7 B:e7 W: white",
		"(;GM[11];AB[a1][b2]AW[c3];AE[a1]PL[W])":                                 "11x11 B:b2 W:c3 white",
		"(;GM[11]SZ[7];B[a1](;W[b1](;B[c1])(;B[d1]))(;W[e1]))":                   "7x7 B:c1a1 W:b1 white",
		"(;GM[11]AP[HexGui:0.10]SZ[7];B[a3];W[swap-pieces])":                     "7x7 B: W:c1 black",
		"(;GM[11]SZ[7];B[a3];W[swap-pieces];B[d4])":                              "7x7 B:d4 W:c1 white",
		"(;GM[11]AP[HexGui:0.9.GIT]SZ[7];B[a3];W[swap-pieces])":                  "7x7 B:a3 W: white",
		"(;GM[11]SZ[7];B[a3];W[swap-pieces];W[d4])":                              "7x7 B:a3 W:d4 black",
		"(;GM[11]SZ[7];B[a3];W[swap-sides];W[d4])":                               "7x7 B:a3 W:d4 black",
		"(;GM[11]SZ[7];B[a3];W[SWAP])":                                           "7x7 B:a3 W: white",
		"(;FF[4]PB[b]PW[w]SZ[11];W[ac];B[swap];W[ff];B[resign])":                 "11x11 B:f6 W:c1 white",
		"https://hexworld.org/board/#11r9c1,b4:sh4g8":                            "11x11 B:h4 W:d2g8 black",
		"#7x5c1,a1:S:pb2:rw":                                                     "7x5 B:a1b2 W: white",
		"#9c1,a1b2,c3":                                                           "9x9 B:a1 W:b2 black",
		"<http://trmph.com/hex/board#11%2Ca8h1\nb8>":                             "11x11 B:b8a8 W:h1 white",
		"move\nf\n3 2\n3 2\n 1 - -\n- - 2\n":                                     "3x2 B:c1 W:a2 white",
		"(;GM[11]SZ[3]" + strings.Repeat("(;", 1e5) + strings.Repeat(")", 1e5+1): "3x3 B: W: black",
	} {
		d, err := Read(text)
		if err != nil {
			t.Errorf("%.80q: %v", text, err)
			continue
		}
		d.Players[0] = `odd ]\ name`
		again, err := Read(d.SGF())
		if err != nil || again.Position() != d.Position() || again.Len() != d.Len() || again.Players != d.Players {
			t.Errorf("%.80q was written as %q: %v", text, d.SGF(), err)
		}
		if d.Rewind(d.Shown); summary(d.Position()) != want {
			t.Errorf("%.80q gave %q, want %q", text, summary(d.Position()), want)
		}
	}
}

func TestBrokenRecordsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"hello":                      "it is not SGF",
		"(;GM[1]SZ[9])":              "line 1, column 5: GM[1] is another game",
		"(;GM[11]SZ[20])":            "20x20 board is not supported",
		"(;GM[11]SZ[x])":             "not a board size",
		"(;GM[11]\n;B[a1]\n;W[a1])":  "line 3, column 3: W[a1]: cell a1 is occupied",
		"(;GM[11]SZ[3];B[d1])":       "off the 3x3 board",
		"(;GM[11];B[a1":              "no closing ]",
		"(;GM[11];B[a1]\n":           "cut short",
		"(;GM[11]C[x]\x1b[0m;B[a1])": `unexpected '\x1b'`,
		"(;GM[11];B)":                "needs a value",
		"(;GM[11])\n(;GM[11])":       "line 2, column 1: a second game",
		"#7,a1b1c1:s":                "only white can swap",
		"(;B[aa])":                   "is a game of Go",
		"#7,a1a1":                    "move 2 of the link: cell a1 is occupied",
		"#7,a1:z":                    `move 2 of the link: ":z" is not a move`,
		"(;GM[11]AP[HexGui:0.9];B[a3];W[swap-pieces];B[d4])": "ambiguous",
	} {
		if _, err := Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"(;GM[11]SZ[5:7]AB[a1]PL[W];W[b2](;B[])(;B[c3]))", "(;SZ[5];W[ab];B[swap])", "#5c1,a1:sb2:p,c3:rw", "move\nf\n1 1\n1 2\n-\nX",
		"(;EV[a [b]]SZ[5]RE[B]SO[littlegolem];W[ab](;B[cc])(;B[swap]))(;GM[11])", "(;GM[11]CA[Big5]AB[a1:b2]C[\xb3\x5c];IP[]B[c3])",
		"see (hexworld.org/board/#r9c1%2Ca1\n1:s). #7x5,f2:s", "9x9 1. c2 2. swap f6", "Title\n1. B c2! W d4 1-0", "7,c2d4(e3,f2(a1))c5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for number := 1; number <= 2; number++ {
			s, err := ReadGame(text, number)
			if err != nil {
				return
			}
			again, err := Read(s.SGF())
			if err != nil || again.Position() != s.Position() || again.Len() != s.Len() || again.Players != s.Players || s.Show() != nil {
				t.Errorf("written as %q: %v", s.SGF(), err)
			}
		}
	})
}
