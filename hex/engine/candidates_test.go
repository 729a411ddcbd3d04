package engine

import (
	"math"
	"slices"
	"testing"

	"bitply/hex/analysis"
	"bitply/hex/rules"
)

func TestCandidatesStartWithTheMoveAndHaveLegalLines(t *testing.T) {
	p := after(13, "j4", "d10")
	a := newEngine(t, withoutBook).Search(t.Context(), p, analysis.Limits{Playouts: 300, Candidates: 4})
	if len(a.Candidates) != 4 || a.Candidates[0].Move != a.Move || a.Candidates[0].Score != a.Score || !slices.Equal(a.Candidates[0].PV, a.PV) {
		t.Fatalf("%+v", a)
	}
	var seen rules.Cells
	for i, c := range a.Candidates {
		if seen.Has(c.Move) || c.Prior <= 0 || c.Visits < 2 || len(c.PV) < 2 || c.PV[0] != c.Move || i > 1 && c.Visits > a.Candidates[i-1].Visits {
			t.Errorf("candidate %d is %+v", i, c)
		}
		seen = seen.With(c.Move)
		for next, k := p, 0; k < len(c.PV); next, k = next.After(c.PV[k]), k+1 {
			if err := next.Check(c.PV[k]); err != nil {
				t.Errorf("%v: %v", c.PV, err)
			}
		}
	}
}

func TestBookHasScoresAndAnalysisGoesWithoutIt(t *testing.T) {
	e, start := newEngine(t, oneThread), after(11)
	limits := analysis.Limits{Playouts: 20, Banned: rules.Cells{}.With(start.Size().Centre())}
	if a := e.Search(t.Context(), start, limits); a.Source != "book" || a.Score < 100 {
		t.Errorf("the book gave %+v", a)
	}
	limits.Analyse = true
	if a := e.Search(t.Context(), start, limits); a.Source != "search" {
		t.Errorf("the analysis gave %+v", a)
	}
}

func TestForgetStartsAfresh(t *testing.T) {
	e, p := newEngine(t, oneThread), after(11, middleGame...)
	visits := func() (total int) {
		for _, c := range e.Search(t.Context(), p, analysis.Limits{Playouts: 50, Candidates: 121}).Candidates {
			total += c.Visits
		}
		return total
	}
	first, second := visits(), visits()
	if e.Forget(); second <= first || visits() != first {
		t.Errorf("%d visits, then %d", first, second)
	}
}

func TestNumberedLevelsVaryAmongPlausibleMoves(t *testing.T) {
	p := after(11, middleGame...)
	_, policy := newEngine(t, oneThread).Policy(p)
	priors, total := map[rules.Cell]float64{}, 0.0
	for _, c := range policy {
		priors[c.Move], total = c.Prior, total+c.Prior
	}
	if math.Abs(total-1) > 1e-9 {
		t.Errorf("the priors add up to %v", total)
	}
	// The mean prior of a cell at random.
	weaker := 1 / float64(p.Empty().Count())
	for _, name := range []string{"1", "4", "7"} {
		level, err := ParseLevel(name)
		if err != nil || level.String() != name {
			t.Fatal(level, err)
		}
		const draws = 100
		e, played, mean := newEngine(t, Options{Search: oneThread.Search, Level: level}), rules.Cells{}, 0.0
		for range draws {
			e.Forget()
			move := e.Search(t.Context(), p, analysis.Limits{}).Move
			played, mean = played.With(move), mean+priors[move]/draws
		}
		if played.Count() < 2 || mean < 1.2*weaker {
			t.Errorf("level %s played %d different moves, with a mean prior of %.3f against %.3f", name, played.Count(), mean, weaker)
		}
		weaker = mean
	}
}

func TestBreadthVisitsMoreMoves(t *testing.T) {
	visited := func(breadth float64) int {
		return len(newEngine(t, withoutBook).Search(t.Context(), after(11, "c2", "f6"), analysis.Limits{Playouts: 200, Candidates: 121, Breadth: breadth}).Candidates)
	}
	if narrow, broad := visited(0), visited(2); broad < 2*narrow {
		t.Errorf("%d moves, and %d with breadth", narrow, broad)
	}
}

func TestNamedLevelsAreNumberedOnes(t *testing.T) {
	for name, want := range map[string]Level{"Beginner": 1, "easy": 3, "medium": 5, "hard": 8, "best": 0, "10": 10} {
		if level, err := ParseLevel(name); level != want || err != nil {
			t.Errorf("%s is %v: %v", name, level, err)
		}
	}
	for _, name := range []string{"0", "11", "-1", "expert"} {
		if _, err := ParseLevel(name); err == nil {
			t.Errorf("%s is a level", name)
		}
	}
}
