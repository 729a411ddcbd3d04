package review

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/search"
)

func newEngine(t *testing.T) *engine.Engine {
	e, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashMB: 16}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

func read(t *testing.T, text string) *record.Game {
	source, err := record.Read(text)
	if err != nil {
		t.Fatal(err)
	}
	return source.Game
}

// truth says by brute force whether the mover wins.
type truth map[rules.Position]bool

func (known truth) wins(p rules.Position) bool {
	if winner, over := p.Winner(); over {
		return winner == p.Turn()
	}
	wins, found := known[p]
	if !found {
		wins = !p.WinningCells(p.Turn()).Empty() || slices.ContainsFunc(slices.Collect(p.Empty().All()), func(c rules.Cell) bool { return !known.wins(p.After(c)) })
		known[p] = wins
	}
	return wins
}

// The games are random, with passes and repeated colours, and go on until the board is full.
func TestBlundersAreThoseOfBruteForce(t *testing.T) {
	e, known, random, blunders := newEngine(t), truth{}, rand.New(rand.NewPCG(1, 2)), 0
	for game := range 12 {
		g := read(t, []string{"(;GM[11]SZ[4]AB[b2]AW[c2][b3]PL[B])", "(;GM[11]SZ[3])", "(;GM[11]SZ[4:3];B[a1])"}[game%3])
		for p := g.Position(); !p.Empty().Empty(); p = g.Position() {
			ply := record.Ply{Player: p.Turn(), Cell: slices.Collect(p.Empty().All())[random.IntN(p.Empty().Count())]}
			switch random.IntN(10) {
			case 0:
				ply.Kind, ply.Cell = record.Pass, rules.NoCell
			case 1:
				ply.Player = ply.Player.Other()
			}
			if err := g.Play(ply); err != nil {
				t.Fatal(err)
			}
		}
		r := Game(t.Context(), e, g, []Options{{Playouts: 1000}, {Time: time.Hour}}[game%2])
		for i := range g.Len() {
			v, p := r.moves[i], g.PositionAt(i).WithTurn(g.Ply(i).Player)
			before, after := known.wins(p), !known.wins(g.PositionAt(i+1))
			if !v.proved() || v.before.IsWin() != before || v.after.IsWin() != after || (v.mark != unmarked) != (before && !after) || v.better != (v.mark == blunder) {
				t.Fatalf("move %d wins before: %t, and after: %t\n%s%v", i+1, before, after, g.SGF(), r)
			}
			for _, c := range v.others {
				line := p
				for _, cell := range c.PV {
					if line = line.After(cell); c.Score.Proved() && c.Score.IsWin() != (known.wins(line) == (line.Turn() == p.Turn())) {
						t.Errorf("move %d: the line %v does not keep its result, %v\n%s", i+1, names(p.Size(), c.PV), c.Score, g.SGF())
					}
				}
			}
			if v.mark == blunder {
				if blunders++; !v.others[0].Score.IsWin() {
					t.Errorf("move %d: the better move does not win\n%v", i+1, r)
				}
			}
		}
	}
	if blunders < 12 {
		t.Errorf("the games had only %d blunders", blunders)
	}
}

func TestMarks(t *testing.T) {
	p := read(t, "#9,e5").Position()
	cell, other := p.Size().Named(0, 0), p.Size().Named(1, 1)
	score := func(percent float64) search.Score {
		if percent == 0 || percent == 100 {
			return []search.Score{lost, won}[int(percent/100)]
		}
		return search.Score(math.Round(analysis.PointsPerLogit * math.Log(percent/(100-percent))))
	}
	for _, c := range []struct {
		before, after float64
		best          rules.Cell
		want          string
	}{
		{50, 41, other, ""}, {50, 40, other, "inaccuracy"}, {50, 31, other, "inaccuracy"}, {50, 30, other, "mistake"},
		{50, 21, other, "mistake"}, {50, 20, other, "blunder"}, {20, 80, other, ""},
		{90, 10, cell, ""}, {90, 0, cell, ""},
		{100, 0, other, "proved blunder"}, {100, 100, other, ""}, {100, 98, other, ""}, {100, 60, other, "blunder"},
		{45, 0, other, "blunder"}, {3, 0, other, ""}, {0, 0, other, ""},
	} {
		move := turn{Ply: record.Ply{Player: rules.White, Cell: cell}, before: ask(p, false)}
		best := analysis.Candidate{Move: c.best, Score: score(c.before), PV: []rules.Cell{c.best}}
		v := move.judge(analysis.Result{Score: best.Score, Candidates: []analysis.Candidate{best}}, analysis.Result{Score: -score(c.after)})
		if v.label() != c.want || v.mark != unmarked && !v.better {
			t.Errorf("%v: the mark is %q; a better move: %t", c, v.label(), v.better)
		}
	}
}

// On 4x4 Black wins by opening on the short diagonal, from a4 to d1, and nowhere else.
func TestSwapsResignationsAndSetUpStones(t *testing.T) {
	e := newEngine(t)
	for _, c := range []struct {
		moves string
		swap  bool
		want  string
	}{
		{";B[a1]", false, "win loss proved blunder"},
		{";B[a1]", true, "loss loss"},
		{";B[b3];W[a1]", false, "win win|loss loss"},
		{";B[b3];W[a1]", true, "loss loss|win loss proved blunder swap-pieces"},
		{";B[b3];W[swap-pieces];B[a1]", false, "loss loss|win win|loss loss"},
		{";B[b3];W[swap-sides];W[a1]", false, "loss loss|win win|loss loss"},
		{";B[a1];W[swap-pieces]", false, "loss loss|win loss proved blunder"},
		{";B[a1];W[swap-sides]", false, "loss loss|win loss proved blunder"},
		{";B[b3];W[resign]", false, "win win|loss loss"},
		{";B[b3];B[resign]", false, "win win|win loss proved blunder"},
		{";B[b3];W[a1];B[resign]", false, "win win|loss loss|win loss proved blunder"},
		{";B[b3];W[a1];B[forfeit]", false, "win win|loss loss|win loss"},
		{";B[a1];W[d4];B[b3];W[swap-pieces]", false, "win loss|win loss|win win|win win"},
		{";B[b3];W[a1];B[swap-sides]", false, "win win|loss loss|win loss proved blunder"},
		{";B[b3];AE[b3]AW[b3][c2];W[a1]", false, "win win|win win"},
	} {
		r := Game(t.Context(), e, read(t, "(;GM[11]SZ[4]"+c.moves+")"), Options{Playouts: 1000, Swap: c.swap})
		var got []string
		for _, v := range r.moves {
			row := strings.TrimSpace(odds(v.before) + " " + odds(v.after) + " " + v.label())
			if v.json().Better == "swap-pieces" {
				row += " swap-pieces"
			}
			got = append(got, row)
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%v: got %q", c, got)
		}
		if annotated, err := r.Annotated(); err != nil || read(t, annotated).Position() != r.game.Position() {
			t.Errorf("%v: %v\n%s", c, err, annotated)
		}
	}
}

func TestSwapSidesCountsForTheColourThatItTakes(t *testing.T) {
	r := Game(t.Context(), newEngine(t), read(t, "(;GM[11]SZ[4];B[a1];W[swap-sides];W[b3];B[resign])"), Options{Playouts: 1000})
	if want := "White won. Black was last ahead at move 2, swap-sides.\nBlack: 1 blunder,"; !strings.Contains(r.String(), want) {
		t.Errorf("want %q in\n%v", want, r)
	}
}

func TestUnprovedFirstStones(t *testing.T) {
	e := newEngine(t)
	for _, c := range []struct {
		link string
		swap bool
		want mark
	}{{"#11,a1", false, unmarked}, {"#11,f6", true, mistake}} {
		if r := Game(t.Context(), e, read(t, c.link), Options{Playouts: 20, Swap: c.swap}); min(r.moves[0].mark, mistake) != c.want || r.moves[0].drop() < 20 {
			t.Errorf("%v:\n%v", c, r)
		}
	}
}

func TestAnalyzeSwapsOnAnOblongBoard(t *testing.T) {
	g := read(t, "(;GM[11]SZ[9:7];B[e4])")
	r := Analyze(t.Context(), newEngine(t), g, analysis.Limits{Playouts: 30, Candidates: 2}, true)
	if len(r.Candidates) != 2 || len(r.PV) < 2 || r.Score <= 0 {
		t.Fatalf("%+v", r)
	}
	swap, stay := names(g.Position().Size(), r.PV), names(g.Position().Size(), r.Candidates[1].PV)
	if mirrored := fmt.Sprintf("%c%d", 'a'+stay[0][1]-'1', stay[0][0]-'a'+1); swap[0] != "swap-pieces" || swap[1] != mirrored {
		t.Errorf("the swap's line is %v, and the other %v", swap, stay)
	}
}

func TestAStoppedReviewKeepsTheLastMoves(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	heard := 0
	r := Game(ctx, newEngine(t), read(t, "#9,a2e5c6d7f3"), Options{Playouts: 10, Progress: func(float64) {
		if heard++; heard == 2 {
			stop()
		}
	}})
	text, err := json.Marshal(r)
	if err != nil || r.Unreviewed() != 3 || !strings.Contains(string(text), `"complete":false,"moves":[{"number":4,`) || !strings.Contains(r.String(), "lacks the moves up to 3") {
		t.Errorf("%v\n%s\n%v", err, text, r)
	}
}

func TestAReviewThatIsStoppedLateIsNotComplete(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r := Game(ctx, newEngine(t), read(t, "#9,a2e5"), Options{Playouts: 10, Progress: func(done float64) {
		if done > 0.7 {
			stop()
		}
	}})
	if text, err := json.Marshal(r); err != nil || r.Unreviewed() != 0 || !strings.Contains(string(text), `"complete":false`) || !strings.Contains(r.String(), "was stopped") {
		t.Errorf("%v\n%s\n%v", err, text, r)
	}
}

func TestAnnotatingKeepsTheRecord(t *testing.T) {
	g := read(t, "(;GM[11]SZ[4]XY[mine]C[about the game](;B[a1]C[my idea];W[b3])(;B[d4]C[or this]))")
	text, err := Game(t.Context(), newEngine(t), g, Options{Playouts: 1000}).Annotated()
	for _, want := range []string{"XY[mine]", "C[about the game\n\nReviewed", "B[a1]C[my idea\n\nProved blunder.", "BM[2]", "(;B[d4]C[or this]", "C[The engine's choice. Black's chance: win.];W["} {
		if err != nil || !strings.Contains(text, want) {
			t.Errorf("%v; want %q in\n%s", err, want, text)
		}
	}
}
