package engine

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/internal/tree"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
	"bitply/search"
)

var middleGame = []string{"c2", "f6", "d7", "e7", "c9", "d9"}

// With no share for the solver below the root, the graph must do the proving there.
func TestGraphsClaimsAgreeWithBruteForceOnEightThreads(t *testing.T) {
	random, sources := rand.New(rand.NewPCG(4, 4)), map[string]int{}
	e := newEngine(t, Options{Search: search.Options{Threads: 8, HashMB: 1}})
	wanted := 150
	if testing.Short() {
		wanted = 20
	}
	for i := 0; sources["search"] < wanted && i < 100_000; i++ {
		p, brute := truth.LatePosition(random, 13), truth.Brute{}
		e.prepare(p.Size())
		e.parameters.SolverShare = []float32{0, 0.1}[i%2]
		// A ban keeps the solver from the root, and one on a dead cell changes nothing else.
		limits := analysis.Limits{Playouts: 100_000}
		if dead := e.Inspect(p).Dead; i%3 > 0 && !dead.Empty() && dead != p.Empty() {
			limits.Banned = rules.Cells{}.With(dead.First())
		}
		a := e.Search(t.Context(), p, limits)
		if a.Playouts == 0 {
			continue
		}
		sources[a.Source]++
		if wins := brute.MoverWins(p); a.Score.IsWin() != wins && (a.Score.Proved() || a.Score == -search.MaxGuess) || a.Score.IsWin() && brute.MoverWins(p.After(a.Move)) {
			t.Fatalf("%+v is wrong for %v, with %+v, on\n%v", a, p.Turn(), limits, p)
		}
	}
	if sources["search"] < wanted {
		t.Errorf("too few claims: %v", sources)
	}
}

func TestAdjustStartsFromTheBoardsOwnParameters(t *testing.T) {
	e := newEngine(t, Options{Adjust: func(p *Parameters) { p.LCB = 7 }})
	for side, want := range map[int]Parameters{8: tree.ForSmall, 9: tree.ForLarge} {
		if got := Tuned(rules.Square(side)); got != want {
			t.Errorf("%dx%[1]d is tuned as %+v", side, got)
		}
		want.LCB = 7
		if e.prepare(rules.Square(side)); *e.parameters != want {
			t.Errorf("%dx%[1]d is played with %+v", side, *e.parameters)
		}
	}
}

func TestEightThreadsAgreeWithTheProvedOpenings(t *testing.T) {
	size := rules.Square(6)
	for i := 0; i < 18; i++ {
		if testing.Short() && i < 14 {
			continue
		}
		e, p := newEngine(t, Options{Search: search.Options{Threads: 8, HashMB: 2}}), rules.NewPosition(size).After(size.Named(i%6, i/6))
		if a := e.Search(t.Context(), p, analysis.Limits{}); !a.Score.Proved() || a.Score.IsLoss() != (truth.Openings[6][i/6][i%6] == 'W') {
			t.Errorf("%+v on\n%v", a, p)
		}
	}
}

func TestFewPlayoutsFindMostWinningMoves(t *testing.T) {
	e, found, hopeful := newEngine(t, oneThread), 0, 0
	for _, puzzle := range truth.Puzzles() {
		a := e.Search(t.Context(), puzzle.Position, analysis.Limits{Playouts: 40})
		if puzzle.Winning.Has(a.Move) {
			found++
		}
		if a.Score > 0 {
			hopeful++
		}
	}
	if t.Log(found, hopeful); min(found, hopeful) < len(truth.Puzzles())*3/4 {
		t.Errorf("%d winning moves and %d scores above 0", found, hopeful)
	}
}

func TestScoreKeepsItsScale(t *testing.T) {
	e, p := newEngine(t, withoutBook), after(11, "f6")
	values := e.Evaluate(p)
	// The second playout evaluates the move that is then played.
	a := e.Search(t.Context(), p, analysis.Limits{Playouts: 2})
	want := values[slices.IndexFunc(values, func(v analysis.Candidate) bool { return v.Move == a.Move })].Score
	if want > -100 || a.Score < want-1 || a.Score > want+1 {
		t.Errorf("the search gives %v, and the network %v", a.Score, want)
	}
}

func TestPlayoutsAreReproducibleAndAlphaBetaIsAChoice(t *testing.T) {
	think := func(alphaBeta bool) analysis.Result {
		return newEngine(t, Options{Search: oneThread.Search, AlphaBeta: alphaBeta}).Search(t.Context(), after(11, middleGame...), analysis.Limits{Playouts: 300})
	}
	if a, b := think(false), think(false); a.Playouts != 300 || a.Nodes != b.Nodes || a.Score != b.Score || !slices.Equal(a.PV, b.PV) {
		t.Errorf("%+v, then %+v", a, b)
	}
	if a := think(true); a.Playouts != 0 || a.Depth == 0 || a.Nodes > 400 {
		t.Errorf("alpha-beta gave %+v", a)
	}
}

// Two playouts cannot see far, unless they start from the last move's graph.
func TestGraphCarriesOverInMemoryAndInTheStateFile(t *testing.T) {
	e, p := newEngine(t, oneThread), after(11, middleGame...)
	first := e.Search(t.Context(), p, analysis.Limits{Playouts: 1000})
	recalled := newEngine(t, oneThread)
	if err := recalled.Restore(e.Remember(), p.Size()); err != nil {
		t.Fatal(err)
	}
	p = p.After(first.PV[0]).After(first.PV[1])
	for name, e := range map[string]*Engine{"same": e, "recalled": recalled, "new": newEngine(t, oneThread)} {
		a := e.Search(t.Context(), p, analysis.Limits{Playouts: 2})
		if carried := len(a.PV) >= 4 && slices.Equal(a.PV[:2], first.PV[2:4]); carried != (name != "new") {
			t.Errorf("the %s engine expects %v, after %v", name, a.PV, first.PV)
		}
	}
}

func TestForcedMoveIsPlayedAtOnce(t *testing.T) {
	p := after(11, middleGame...)
	limits := analysis.Limits{Time: time.Hour, Playouts: 500, Banned: p.Empty().Without(rules.CellAt(1, 1))}
	for _, limits.Exhaustive = range []bool{false, true} {
		if a := newEngine(t, oneThread).Search(t.Context(), p, limits); a.Move != rules.CellAt(1, 1) || a.Playouts == 500 != limits.Exhaustive {
			t.Errorf("%+v with %+v", a, limits)
		}
	}
}

func TestLargeGraphIsSavedInPart(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	e, p := newEngine(t, Options{Search: search.Options{HashMB: 32}}), after(11, "b2", "e5")
	e.Search(t.Context(), p, analysis.Limits{Playouts: 30_000, Banned: p.Empty().Without(rules.CellAt(3, 5))})
	state := e.Remember()
	if err := e.Restore(state, p.Size()); err != nil || len(state) < 200<<10 || len(state) > MaxMemoryBytes {
		t.Errorf("%d bytes: %v", len(state), err)
	}
}

func TestKnownWinIsNotClaimedWhenItsMovesAreBanned(t *testing.T) {
	for _, puzzle := range truth.Puzzles()[:4] {
		e := newEngine(t, oneThread)
		if a := e.Search(t.Context(), puzzle.Position, analysis.Limits{}); !a.Score.IsWin() {
			t.Fatalf("%+v on\n%v", a, puzzle.Position)
		}
		if a := e.Search(t.Context(), puzzle.Position, analysis.Limits{Playouts: 50, Banned: puzzle.Winning}); a.Score.IsWin() || puzzle.Winning.Has(a.Move) {
			t.Errorf("%+v under the ban on\n%v", a, puzzle.Position)
		}
	}
}
