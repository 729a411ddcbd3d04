package review

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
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

func newEngine(t *testing.T) *engine.Engine { return engineWith(t, engine.Options{}, 16) }

func engineWith(t *testing.T, options engine.Options, hashMB int) *engine.Engine {
	options.Search = search.Options{Threads: 1, HashMB: hashMB}
	e, err := engine.New(options)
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

// bruteForce says by brute force whether the mover wins.
type bruteForce map[rules.Position]bool

func (known bruteForce) wins(p rules.Position) bool {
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
	e, known, random, blunders := newEngine(t), bruteForce{}, rand.New(rand.NewPCG(1, 2)), 0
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

func scoreOf(percent float64) search.Score {
	if percent == 0 || percent == 100 {
		return []search.Score{lost, won}[int(percent/100)]
	}
	return search.Score(math.Round(analysis.PointsPerLogit * math.Log(percent/(100-percent))))
}

// searched is what a search is supposed to have found in a position of a game.
type searched struct {
	chance float64 // for the mover
	played bool    // its choice is the game's move, and not another
}

// supposed judges a game of 9x9 after its first two moves, from one search for each position.
// The last to move has won.
func supposed(t *testing.T, searches ...searched) *Review {
	moves := strings.Fields("c3 d4 f6 g7 b2 h8 c6 g3")[:len(searches)-1]
	g := read(t, "(;GM[11]SZ[9]AB[e5]AW[a1]PL[B]RE["+"WB"[len(moves)%2:][:1]+"+];"+func() (sgf string) {
		for i, move := range moves {
			sgf += fmt.Sprintf("%c[%s];", "BW"[i%2], move)
		}
		return sgf
	}()+")")
	w := reviewer{game: g, turns: turnsOf(g, false), found: map[question]finding{}}
	for i, s := range searches {
		best := analysis.Candidate{Move: rules.Square(9).Named(i, 8), Score: scoreOf(s.chance), Visits: 100}
		if s.played {
			best.Move = g.Ply(i).Cell
		}
		best.PV = []rules.Cell{best.Move}
		w.found[ask(g.PositionAt(i), false)] = finding{Result: analysis.Result{Move: best.Move, Score: best.Score, PV: best.PV, Candidates: []analysis.Candidate{best}}}
	}
	r := &Review{game: g, moves: w.verdicts()}
	consistent(t, r)
	return r
}

func TestMarks(t *testing.T) {
	for _, c := range []struct {
		before, after float64
		want          string
	}{
		{50, 41, ""}, {50, 40, "inaccuracy"}, {50, 31, "inaccuracy"}, {50, 30, "mistake"}, {50, 21, "mistake"}, {50, 20, "blunder"}, {20, 80, ""},
		{100, 0, "proved blunder"}, {100, 100, ""}, {100, 98, ""}, {100, 60, "blunder"}, {45, 0, "blunder"}, {3, 0, ""}, {0, 0, ""},
	} {
		if v := supposed(t, searched{chance: c.before}, searched{chance: 100 - c.after}).moves[0]; v.label() != c.want {
			t.Errorf("%v: the mark is %q", c, v.label())
		}
	}
}

func TestHindsightFindsTheDecidingMove(t *testing.T) {
	for _, c := range []struct {
		searches []searched
		want     string
	}{
		// Black's chance seems to rise from 67% to 88% on move 3.
		{[]searched{{60, false}, {40, false}, {67, false}, {12, false}}, "White lost the game at move 2, d4: from 40% to 12%."},
		// White's second move was the search's own choice, so the first is to blame.
		{[]searched{{55, true}, {45, false}, {56, true}, {44, true}, {57, true}, {0, false}}, "White lost the game at move 2, d4: from 45% to 1%."},
		// Black gives White's first blunder back.
		{[]searched{{10, true}, {90, false}, {90, false}, {70, false}, {75, true}, {25, false}}, "White lost the game at move 4, g7: from 70% to 25%."},
		// The last lead is lost by a harmless move.
		{[]searched{{49, true}, {51, false}, {51, true}, {49, false}, {85, true}, {15, false}}, "White lost the game at move 4, g7: from 49% to 15%."},
		{[]searched{{70, true}, {30, false}, {73, true}, {27, false}, {80, true}, {20, false}}, "White's costliest move was 4, g7: from 27% to 20%."},
		{[]searched{{30, true}, {70, false}}, "White was still ahead after move 1."},
		{[]searched{{100, true}, {0, false}, {100, true}, {0, false}}, "No move of White's is to blame."},
	} {
		if r := supposed(t, c.searches...); r.outcome() != "Black won. "+c.want {
			t.Errorf("want %q in\n%v", c.want, r)
		}
	}
}

func TestARealReviewIsConsistent(t *testing.T) {
	for _, link := range []string{"#11,c2:se7d10f5f6a1g5h8k1g3:rb", "#10,b3:Se5d7f6a1g4:rw", "#10,e5d7f4f3:rb", "#13,a3e6g7i10h9"} {
		var partial []*Review
		r := Game(t.Context(), newEngine(t), read(t, link), Options{Playouts: 12, Swap: true, Partial: func(r *Review) { partial = append(partial, r) }})
		for _, r := range append(partial, r) {
			consistent(t, r)
		}
		last := partial[len(partial)-1]
		if len(partial[0].Moves()) != 1 || last.Stopped() == nil || r.Stopped() != nil || !reflect.DeepEqual(last.Moves(), r.Moves()) {
			t.Errorf("the partial reviews go from\n%v\nto\n%v\nand the whole one is\n%v", partial[0], last, r)
		}
	}
}

func TestAResignationIsABlunderOnlyByProof(t *testing.T) {
	r := Game(t.Context(), newEngine(t), read(t, "#11,f6a1:rb"), Options{Playouts: 10})
	if v := r.moves[2]; v.mark != unmarked || v.better || r.outcome() != "White won. Black was still ahead when the game ended at move 3." {
		t.Error(r)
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
	if want := "White won. Black lost the game at move 2, swap-sides, which turned a win into a loss.\nBlack: 1 blunder,"; !strings.Contains(r.String(), want) {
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
	if err != nil || r.Unreviewed() != 3 || !strings.Contains(string(text), `"complete":false,"moves":[{"number":4,`) || !strings.HasPrefix(r.String(), "The review was stopped. It lacks the moves up to 3") {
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
	if text, err := json.Marshal(r); err != nil || r.Unreviewed() != 0 || !strings.Contains(string(text), `"complete":false`) || !strings.HasPrefix(r.String(), "The review was stopped") {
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
