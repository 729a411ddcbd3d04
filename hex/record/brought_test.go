package record

import (
	"errors"
	"strings"
	"testing"
	"unicode"

	"bitply/hex/rules"
)

func TestListsAsPeopleWriteThem(t *testing.T) {
	const three = "11x11 B:c2f6 W:d5 white"
	expectShown(t, map[string]string{
		"c2\u00a0d5\u202ff6\u00a0":                   three,
		"Club night, round 3\n\nc2 d5 f6":            three,
		"Move list\nc2 d5 f6":                        three,
		"```text\nc2 d5 f6\n```\n":                   three,
		"Game #3\nc2d5f6":                            three,
		"move,black,white\n1,c2,d5\n2,f6,\n,,\n":     three,
		"\"c2\",\"d5\"\n\"f6\",\"\"\n\"\",\"\"\n":    three,
		"1. B c2 2. W d5 3. Black: f6":               three,
		"1. c2 1... d5! 2. f6?! 1-0":                 three,
		"Ann v Bob (7x7)\nc2 d5":                     "7x7 B:c2 W:d5 black",
		"size 7\nc2 d5":                              "7x7 B:c2 W:d5 black",
		"W c2 W d5":                                  "B: W:c2d5 black",
		"B c2 W swap W d5":                           "B:c2 W:d5 black",
		"pass\nc2":                                   "B: W:c2 black",
		"cc2 d5\nf6":                                 "it is not SGF",
		"Moves: c2 d5\nf6":                           "it is not SGF",
		"c2 1-0 d5":                                  `"1-0 d5" is not a move`,
		"https://hexworld.org/board/#9,e5c6\u00a0f3": `whether "f3" goes on`,
	})
	for text, want := range map[string]rules.Player{
		"c2 d5 1-0": rules.Black, "c2 d5\n0–1\n": rules.White, "c2 d5 W+T": rules.White, "c2 swap-sides 1-0": rules.White, "c2 W resigns 1-0": rules.Black,
	} {
		if winner, known := mustRead(t, mustRead(t, text).SGF()).Result(); !known || winner != want {
			t.Errorf("%q was won by %v: %t", text, winner, known)
		}
	}
}

func TestEmptyRowsAreSkipped(t *testing.T) {
	const board = "2x2 B:b1 W:a2 black"
	expectShown(t, map[string]string{
		"move\nf\n3 1\n2 2\n1 -\n- 2\n\n,,\n":                   board,
		"move,\nf,\n3,1\n2,2\n,\n1,-\n\"\",\"\"\n-,2\n,\n;;\n,": board,
		"#2,b1a2,a1\n,,\n,,\n":                                  board,
	})
}

func TestVariationsInALink(t *testing.T) {
	expectSGF(t, mustRead(t, "5,c2d4(e3a1(b1))(e4(e5))c5(a5)"), ";B[c2](;W[d4](;B[c5])(;B[a5]))(;W[e3](;B[a1])(;B[b1]))(;W[e4])(;W[e5]))")
	expectShown(t, map[string]string{
		"7,c2d4(e3f2)c5":                    "B:c2c5 W:d4 white",
		"7,c2d4,(e3f2)c5":                   "B:c2 W:d4 black",
		"7,c2d4(e3,f2)c5":                   "B:c2 W:e3 black",
		"7,c2d4(e3f2(a1,b1))c5":             "B:a1c2 W:e3 white",
		"(see #7,c2d4(e\n3f2)c5)":           "B:c2c5 W:d4 white",
		"#7,c2d4(my best game)":             "B:c2 W:d4 black",
		"7,c2d4(e3":                         "has no closing )",
		"7,c2d4(c2)":                        "move 2 of the link: cell c2 is occupied",
		"7,(c2)":                            "must follow a move",
		"7,c2" + strings.Repeat("(c2", 1e5): "more than 64 KB",
	})
}

func TestForfeitIsNoResignation(t *testing.T) {
	for _, text := range []string{"#5,d4c5:fb", "(;GM[11]SZ[5];B[d4];W[c5];B[forfeit])", "5x5 d4 c5 forfeit"} {
		expectSGF(t, mustRead(t, text), "RE[W+];B[d4];W[c5];B[forfeit])")
	}
}

func TestSwapAtAnyNodeOfSGF(t *testing.T) {
	expectShown(t, map[string]string{
		"(;GM[11]SZ[5];B[a2];W[c4];B[e1];W[swap-pieces])":       "5x5 B:d3 W:b1a5 black",
		"(;GM[11]SZ[5];B[a2];W[c4];B[e1];W[swap-sides];W[a1])":  "5x5 B:e1a2 W:a1c4 black",
		"(;GM[11]SZ[5];B[a2];W[c4];B[e1];W[swap-pieces];W[a1])": "5x5 B:e1a2 W:a1c4 black",
		"(;GM[11]SZ[5:3]AW[e1];B[swap-pieces])":                 "3x5 B:a5 W: white",
	})
	if mustRead(t, "#5,a2c4e1").Play(Ply{Player: rules.White, Kind: SwapPieces}) == nil {
		t.Error("a game in play took a late swap")
	}
}

func TestLittleGolemsCellsInMarkup(t *testing.T) {
	expectSGF(t, mustRead(t, "(;SZ[5];W[ab]LB[ab:go][cc:x]TR[ac][aa:bb]C[ab](;B[cc]AR[aa:ee])(;B[dd]LB[dd:ok]))"),
		";B[a2]LB[a2:go][c3:x]TR[a3][a1:b2]C[ab](;W[c3]AR[a1:e5])(;W[d4]LB[d4:ok]))")
}

func TestRepeatedLinksKeepTheirNumbers(t *testing.T) {
	const a, b = "https://hexworld.org/board/#3,a1", "https://hexworld.org/board/#4,a1"
	for _, form := range []string{"L\n", "L, ", "<L>\n", "1. [L](L)\n", "L <L>\n", "L\n<L>\n", `<a href="L">L</a> `} {
		text := ""
		for _, link := range []string{a, a, b, a} {
			text += strings.ReplaceAll(form, "L", link)
		}
		for i, side := range []int{3, 3, 4, 3} {
			if s, err := ReadGame(text, i+1); err != nil || s.Position().Size() != rules.Square(side) {
				t.Errorf("game %d of %q: %v", i+1, text, err)
			}
		}
		if _, err := ReadGame(text, 5); err == nil {
			t.Errorf("%q has a fifth game", text)
		}
	}
	expectShown(t, map[string]string{a + "\n\n> " + a: "3x3 B:a1"})
}

func TestAddressOfAGameHoldsNoMoves(t *testing.T) {
	for _, text := range []string{"https://playhex.org/games/4f1c-77", "See littlegolem.net/jsp/game/game.jsp?gid=1\n"} {
		if _, err := Read(text); !errors.Is(err, errAddress) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestErrorsHoldNoEscapeCodes(t *testing.T) {
	for _, form := range []string{"(;GM[@])", "(;GM[11]SZ[@])", "(;GM[11];B[@])", "(;GM[11]AB[@])", "(;GM[11]AB[a1:@])", "(;GM[11]PL[@])", "(;GM[11]@)", "c2 @"} {
		_, err := Read(strings.ReplaceAll(form, "@", "\x1b[2J\u009b\u202e\a"))
		if err == nil || strings.ContainsFunc(err.Error(), func(r rune) bool { return !unicode.IsGraphic(r) }) {
			t.Errorf("%s gave %q", form, err)
		}
	}
}

func TestLooseBracketsAreWrittenStrictly(t *testing.T) {
	for text, want := range map[string]string{
		"(;GM[11]SZ[5]((;B[a1])(B[b1]))();B[c1];;W[d1])":                   "(;B[a1])(;B[b1])(;B[c1];W[d1]))",
		"(\u00a0;GM[11]SZ[5](;B[a1]\u00a0(;W[b1])))":                       ";B[a1];W[b1])",
		"(;GM[11]SZ[5](;C[a](;C[b](;B[a1])(;B[b1]))(;C[c]))(;C[d];B[d1]))": "(;C[a](;C[b](;B[a1])(;B[b1]))(;C[c]))(;C[d];B[d1]))",
	} {
		expectSGF(t, mustRead(t, text), want)
	}
}
