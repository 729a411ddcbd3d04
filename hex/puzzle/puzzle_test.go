package puzzle

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bitply/hex/engine"
	"bitply/hex/internal/truth"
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

func parseOne(t *testing.T, line string) Puzzle {
	c, err := Parse(signature + "\n" + line)
	if err != nil {
		t.Fatal(err)
	}
	return c.Puzzles[0]
}

const example = "7x7 w 12x4o12x2o6x e4 3"

// sample returns every so manyth built-in puzzle.
func sample(step int) (some []Puzzle) {
	if testing.Short() {
		step *= 10
	}
	for chunk := range slices.Chunk(BuiltIn(), step) {
		some = append(some, chunk[0])
	}
	return some
}

func TestIDNeverChanges(t *testing.T) {
	if id := parseOne(t, example).ID(); id != "7x7-f7f560c7" {
		t.Error(id)
	}
}

func TestBuiltInAreManySmallAndDistinct(t *testing.T) {
	seen, ids, kinds := map[rules.Position]bool{}, map[string]bool{}, map[[2]int]bool{}
	for _, p := range BuiltIn() {
		if seen[p.Position] || ids[p.ID()] || savesBridge(p.Position, p.Answer) || !p.Position.WinningCells(p.Position.Turn()).Empty() {
			t.Errorf("%s is a repeat, or trivial", p.ID())
		}
		for _, same := range symmetries(p.Position) {
			seen[same] = true
		}
		ids[p.ID()], kinds[[2]int{p.Position.Size().Width(), p.Grade}] = true, true
	}
	if len(ids) < 1000 || len(builtInText) >= 100_000 || len(kinds) != (13-5+1)*Grades {
		t.Errorf("%d puzzles of %d kinds take %d bytes", len(ids), len(kinds), len(builtInText))
	}
}

func TestBuiltInAreProved(t *testing.T) {
	e := newEngine(t)
	for _, p := range sample(10) {
		if _, err := Check(t.Context(), e, p); err != nil {
			t.Error(err)
		} else if same, _ := ByID(p.ID()); same != p {
			t.Errorf("%s names another puzzle", p.ID())
		}
	}
}

func TestCheckRefusesWhatIsNoPuzzle(t *testing.T) {
	for _, line := range []string{strings.Replace(example, "e4", "a1", 1), "5x5 b 1x c3 1", "5x5 w 12x a1 1"} {
		if _, err := Check(t.Context(), newEngine(t), parseOne(t, line)); err == nil || !strings.Contains(err.Error(), "wins after") {
			t.Errorf("%s: %v", line, err)
		}
	}
}

// With a player's miss, every position with one winning move counts but the trivial ones.
func TestFindAndTryAgreeWithBruteForce(t *testing.T) {
	e, random, found := newEngine(t), rand.New(rand.NewPCG(1, 1)), 0
	for range 400 {
		p, brute := truth.LatePosition(random, 10), truth.Brute{}
		if _, over := p.Winner(); over {
			continue
		}
		var wins rules.Cells
		for cell := range p.Empty().All() {
			next := p.After(cell)
			r, err := Try(t.Context(), e, p, cell)
			if err != nil || r.Wins == brute.MoverWins(next) || r.Move != rules.NoCell && next.Check(r.Move) != nil || !r.Wins && brute.MoverWins(next.After(r.Move)) {
				t.Fatalf("%v%v tries %s: %+v, %v", p, p.Turn(), p.Size().Name(cell), r, err)
			} else if r.Wins {
				wins = wins.With(cell)
			}
		}
		game := record.NewGame(p)
		_ = game.Play(record.Ply{Player: p.Turn(), Kind: record.Resign})
		trivial := p.Blank() || p.Swappable() || !p.WinningCells(rules.Black).Or(p.WinningCells(rules.White)).Empty()
		want := wins.Count() == 1 && !trivial && !savesBridge(p, wins.First())
		got, unproved := Find(t.Context(), e, game, Options{})
		if unproved > 0 || len(got) > 0 != want || want && (got[0].Answer != wins.First() || !got[0].Missed) {
			t.Fatalf("%v%v has %d wins, but Find gives %+v", p, p.Turn(), wins.Count(), got)
		}
		found += len(got)
	}
	if found < 10 {
		t.Errorf("only %d puzzles", found)
	}
}

// Benzene's solver gave every winning move of these positions.
func TestFindAgreesWithAnotherSolver(t *testing.T) {
	e, found := newEngine(t), 0
	for _, known := range truth.Puzzles() {
		p, s := Puzzle{Position: known.Position, Missed: true}, solver{t.Context(), e, 1000}
		if s.examine(&p, 1) == sound {
			if found++; known.Winning != (rules.Cells{}).With(p.Answer) {
				t.Errorf("%v%s is not the only win", p.Position, p.Position.Size().Name(p.Answer))
			}
		}
	}
	if found == 0 {
		t.Error("no puzzle")
	}
}

func TestBridgeRepliesAreKnown(t *testing.T) {
	for line, want := range map[string]bool{
		"5x5 b 6xo4x b3 1": true, "5x5 w 6xo4x b3 1": false, "5x5 b 6x5x b3 1": false,
		"5x5 b 1o4x c1 1": true, "5x5 w 1x4o c1 1": false, "5x5 w 5xo a3 1": true,
	} {
		if p := parseOne(t, line); savesBridge(p.Position, p.Answer) != want {
			t.Errorf("%v%s: want %v", p.Position, line, want)
		}
	}
}

func TestFindSaysWhatItLeft(t *testing.T) {
	source, _ := record.Read("#11,a2f6g5e7d8")
	if got, unproved := Find(t.Context(), newEngine(t), source.Game, Options{Nodes: 5}); got != nil || unproved != 6 {
		t.Errorf("%v, with %d unproved", got, unproved)
	}
}

func TestSGFHasTheAnswerAndTrueRefutations(t *testing.T) {
	e, sheet := newEngine(t), new(Sheet)
	if err := sheet.Add(t.Context(), e, sample(50)...); err != nil {
		t.Fatal(err)
	}
	text, err := sheet.SGF()
	for i, s := range sheet.Puzzles {
		game, errRead := record.ReadGame(text, i+1)
		if err != nil || errRead != nil || game.PositionAt(0) != s.Position || game.Ply(0).Cell != s.Answer || len(s.Refutations) == 0 {
			t.Fatalf("%s: %v, %v", s.ID(), err, errRead)
		}
		for j, line := range append([][]rules.Cell{s.Line}, s.Refutations...) {
			p, winner := s.Position, s.Position.Turn()^rules.Player(min(j, 1))
			for _, cell := range line {
				if p = p.After(cell); e.Settle(t.Context(), p, 0).Winner != winner {
					t.Errorf("%s: %v loses the win in %s", s.ID(), winner, s.text(line...))
				}
			}
			if p.Turn() == winner || j > 0 && !strings.Contains(game.SGF(), "["+s.text(line[0])+"]C["+s.refutation(line)) {
				t.Errorf("%s: the line %s in\n%s", s.ID(), s.text(line...), game.SGF())
			}
		}
	}
}

func TestGrowResumesToTheSameFile(t *testing.T) {
	e, goal, whole := newEngine(t), Goal{Side: 6, Count: 4}, &Collection{Games: map[int]int{}}
	if err := whole.Grow(t.Context(), e, goal, func(int) error { return nil }); err != nil || len(whole.Puzzles) != goal.Count {
		t.Fatal(whole, err)
	}
	text, runs := signature, 0
	for done := false; !done; runs++ {
		c, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		done = c.Grow(ctx, e, goal, func(int) error { stop(); return nil }) == nil
		stop()
		text = c.String()
	}
	if text != whole.String() || runs < goal.Count {
		t.Errorf("after %d runs:\n%swant\n%v", runs, text, whole)
	}
}

func TestBadFiles(t *testing.T) {
	for line, want := range map[string]string{
		"5x5 b 25x a1 1": "not stones", "5x5 b 3z a1 1": "not stones", "5x5 b x a1 1": "occupied", "5x5 b x f1 1": "off the",
		"5x5 b x b1 6": "grade", "5x5 r x b1 1": "colour", "5x5 b x": "a puzzle is", "games 5 -1": "-1", "games 50 1": "not supported",
	} {
		if _, err := Parse(signature + "\n" + line); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "line 2") {
			t.Errorf("%s: %v", line, err)
		}
	}
	if _, err := Parse("bitply hex puzzles 2\n"); err == nil {
		t.Error("a later version is read")
	}
}
