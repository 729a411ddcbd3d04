package record

import (
	"strings"
	"testing"

	"bitply/hex/rules"
)

const header = "(;FF[4]GM[11]CA[UTF-8]AP[bitply:1]SZ[5]"

func mustRead(t *testing.T, text string) *Game {
	t.Helper()
	s, err := Read(text)
	if err != nil {
		t.Fatal(err)
	}
	return s.Game
}

func expectSGF(t *testing.T, g *Game, want string) {
	t.Helper()
	if got := strings.ReplaceAll(strings.ReplaceAll(g.SGF(), "\n;", ";"), "\n(", "("); got != header+want+"\n" {
		t.Errorf("written as\n%swant\n%s", got, header+want)
	}
}

func stone(player rules.Player, name string) Ply {
	ply, _ := ParsePly(rules.Square(5), player, name)
	return ply
}

func TestSavingKeepsAllThatTheFileHeld(t *testing.T) {
	for text, want := range map[string]string{
		`(;GM[11]SZ[5]XY[a\:b][c]RE[W+T]C[\]\\];C[first]B[a1]LB[a1:x];C[alone];W[b1])`: `RE[W+T]XY[a\:b][c]C[\]\\];B[a1]C[first]LB[a1:x];C[alone];W[b1])`,
		"(;GM[11]SZ[5](;B[a1](;W[b1])(;W[c1](;B[z99])(;B[d1])))(;AB[a1:b1]))":          "(;B[a1](;W[b1])(;W[c1](;B[z99])(;B[d1])))(;AB[a1][b1]))",
		"(;GM[11]SZ[5];B[a1];AE[a1]C[gone](;B[b1])(;B[a1]))":                           ";B[a1];AE[a1]C[gone](;B[b1])(;B[a1]))",
		"(;B[a1]W[b1]GM[11]SZ[5];AB[c1]W[d1])":                                         ";B[a1];W[b1];AB[c1];W[d1])",
		"(;SZ[5];W[ab](;B[cc])(;B[swap];W[dd]))":                                       ";B[a2](;W[c3])(;W[swap-pieces];B[d4]))",
		"(;GM[11]AP[HexGui:0.9]SZ[5];B[a2](;W[c3])(;W[swap-pieces]))":                  ";B[a2](;W[c3])(;W[swap-sides]))",
	} {
		expectSGF(t, mustRead(t, text), want)
	}
}

func TestPlayingOnDropsOnlyWhatNoLongerHolds(t *testing.T) {
	g := mustRead(t, "(;GM[11]SZ[5]RE[B+T];B[a1]IP[](;W[b1]C[x])(;W[c1]))")
	g.Play(stone(rules.Black, "e5"))
	expectSGF(t, g, ";B[a1](;W[b1]C[x];B[e5])(;W[c1]))")
	g.Rewind(2)
	expectSGF(t, g, "RE[B+T];B[a1](;W[b1]C[x])(;W[c1]))")
	g.Rewind(1)
	expectSGF(t, g, ";B[a1])")
	g.Play(stone(rules.White, "d1"))
	expectSGF(t, g, ";B[a1](;W[d1])(;W[c1]))")
}

func TestAnnotatingReplacesNothingAndRepeatsNothing(t *testing.T) {
	g := mustRead(t, "(;GM[11]SZ[5]C[mine];B[a1]TE[1](;W[b1]C[hm];B[a2])(;W[c3];B[e1]))")
	for range 2 {
		g.Comment("Reviewed")
		for i, note := range []Note{
			{Mark: "BM[1]", Line: []Ply{stone(rules.Black, "c3")}, LineComment: "better"},
			{Comment: "a [slip]", Mark: "BM[2]", Line: []Ply{stone(rules.White, "c3"), stone(rules.Black, "d2")}},
			{Mark: "DO[]"},
		} {
			if err := g.Annotate(i, note); err != nil {
				t.Fatal(err)
			}
		}
		expectSGF(t, g, "C[mine\n\nReviewed](;B[a1]TE[1](;W[b1]C[hm\n\na [slip\\]]BM[2];B[a2]DO[])(;W[c3](;B[e1])(;B[d2])))(;B[c3]C[better]))")
		g = mustRead(t, g.SGF())
	}
	before := g.SGF()
	if g.Annotate(3, Note{}) == nil || g.Annotate(1, Note{Comment: "x", Line: []Ply{stone(rules.White, "a1")}}) == nil || g.SGF() != before {
		t.Error("a bad note was taken")
	}
}

func TestAnnotatingFollowsAVariationThatForksAtOnce(t *testing.T) {
	g := mustRead(t, "(;GM[11]SZ[5](;B[a1])(;B[b1](;W[c1])(;W[d1])))")
	if err := g.Annotate(0, Note{Line: []Ply{stone(rules.Black, "b1"), stone(rules.White, "d1")}, LineComment: "x"}); err != nil {
		t.Fatal(err)
	}
	expectSGF(t, g, "(;B[a1])(;B[b1]C[x](;W[c1])(;W[d1])))")
}
