package review

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/internal/truth"
	"bitply/hex/record"
	"bitply/hex/rules"
)

var (
	gameFolder = flag.String("games", "", "measure how well marks stand, on the SGF files in this `folder`")
	playouts   = flag.Uint64("playouts", 0, "measure with this limit in place of the time")
	reviewTime = flag.Duration("time", 0, "measure with this time for a review")
	planted    = flag.Int("planted", 4, "plant a losing move in so many games")
)

// consistent checks that no number of a review contradicts another, or its move's mark.
func consistent(t *testing.T, r *Review) {
	t.Helper()
	for i, v := range r.moves {
		fail := func(what string) { t.Helper(); t.Errorf("move %d: %s\n%+v\n%v", v.number, what, v.json(), r) }
		if chance(v.after) > chance(v.before) {
			fail("the chance rises")
		}
		if want := mark(min(v.drop()/10, 3)); !v.exempt && v.mark != want {
			fail("the mark does not fit the chances")
		}
		if v.mark != unmarked && !v.better || v.better && percent(v.others[0].Score) != percent(v.before) {
			fail("no better move has the chance before")
		}
		if slices.ContainsFunc(v.others, func(c analysis.Candidate) bool { return chance(c.Score) > chance(v.before) }) {
			fail("a candidate is better than the best")
		}
		// A proof that a move loses may leave the winning reply unknown.
		if i > 0 && !v.Kind.GivesUp() && !r.moves[i-1].after.IsLoss() && chance(v.before) != chance(r.moves[i-1].after.Parent()) {
			fail("the chance before is not the one that the last move left")
		}
		for _, line := range append([]analysis.Candidate{{PV: append([]rules.Cell{v.Cell}, v.reply...)}}, v.others...) {
			for p, j := v.position, 0; j < len(line.PV) && !v.Kind.GivesUp(); j++ {
				var err error
				if p, err = plyOf(p.Turn(), line.PV[j]).After(p); err != nil {
					fail("a line is illegal")
				}
			}
		}
	}
}

// TestMarksStand reviews each game with one thread, and again with four times the effort.
func TestMarksStand(t *testing.T) {
	if *gameFolder == "" {
		t.Skip("needs -games")
	}
	paths, _ := filepath.Glob(filepath.Join(*gameFolder, "*.sgf"))
	e := engineWith(t, engine.Options{}, 64)
	var marked, stand, same, kept, deeper, named, agreed, rise, opening, openingMarks int
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		source, err := record.Read(string(text))
		if err != nil {
			t.Fatal(err)
		}
		var reviews []*Review
		for _, effort := range []uint64{1, 4} {
			options := Options{Playouts: effort * *playouts, Swap: source.SwapRule}
			if *playouts == 0 {
				options.Time = time.Duration(effort) * cmp.Or(*reviewTime, DefaultTime)
			}
			e.Forget()
			reviews = append(reviews, Game(t.Context(), e, source.Game, options))
			consistent(t, reviews[len(reviews)-1])
		}
		count := func(counter *int, holds bool) {
			if holds {
				*counter++
			}
		}
		for i, v := range reviews[0].moves {
			deep := reviews[1].moves[i]
			if v.mark >= mistake || deep.mark >= mistake {
				t.Logf("%s, move %d: %s to %s, and then %s to %s", filepath.Base(path), v.number, odds(v.before), odds(v.after), odds(deep.before), odds(deep.after))
			}
			count(&marked, v.mark >= mistake)
			count(&stand, v.mark >= mistake && deep.mark >= mistake)
			count(&same, v.mark >= mistake && deep.mark == v.mark)
			count(&kept, v.mark >= mistake && deep.mark != unmarked)
			count(&deeper, deep.mark >= mistake)
			count(&opening, phase(v.position) == 0)
			count(&openingMarks, phase(v.position) == 0 && v.mark != unmarked)
			rise = max(rise, -v.drop(), -deep.drop())
		}
		count(&named, reviews[0].Decisive() > 0)
		count(&agreed, reviews[0].Decisive() == reviews[1].Decisive())
		t.Logf("%s: %s / %s", filepath.Base(path), reviews[0].outcome(), reviews[1].outcome())
	}
	t.Logf("Of %d mistakes and blunders, %d stand as one of the two, %d keep their very mark, and %d keep some mark. The deeper reviews have %d.", marked, stand, same, kept, deeper)
	t.Logf("The greatest rise on a player's own move is %d points. %d of %d opening moves are marked.", rise, openingMarks, opening)
	t.Logf("Of %d games, %d name a deciding move, and in %d both reviews agree on it.", len(paths), named, agreed)
	if marked == 0 || 100*stand < 85*marked {
		t.Error("fewer than 85% stand")
	}
}

// plant returns a game of 7x7 in which Black wins from a random winning first stone, until
// one of Black's moves loses. White then wins. The loser draws its moves from the network.
func plant(t *testing.T, solver, loser *engine.Engine, random *rand.Rand, first []rules.Cell) (g *record.Game, number int) {
	g = record.NewGame(rules.NewPosition(rules.Square(7)))
	due := 3 + 2*random.IntN(8)
	for over := false; !over; _, over = g.Winner() {
		p := g.Position()
		var cell rules.Cell
		if winning := (p.Turn() == rules.Black) == (number == 0); g.Len() == 0 {
			cell = first[random.IntN(len(first))]
		} else if winning {
			cell = solver.Prove(t.Context(), p, analysis.Job{}).Move
		} else {
			cell = loser.Search(t.Context(), p, analysis.Limits{Playouts: 20}).Move
		}
		// The likeliest losing move is the hardest to notice.
		if number == 0 && g.Len()+1 >= due && p.Turn() == rules.Black {
			_, moves := solver.Policy(p)
			slices.SortStableFunc(moves, func(a, b analysis.Candidate) int { return cmp.Compare(b.Prior, a.Prior) })
			if i := slices.IndexFunc(moves, func(c analysis.Candidate) bool {
				return solver.Prove(t.Context(), p.After(c.Move), analysis.Job{}).Score.IsWin()
			}); i >= 0 {
				cell, number = moves[i].Move, g.Len()+1
			}
		}
		if err := g.Play(record.Ply{Player: p.Turn(), Cell: cell}); err != nil {
			t.Fatal(err)
		}
	}
	return g, number
}

func TestAPlantedLosingMoveIsMarked(t *testing.T) {
	if testing.Short() {
		t.Skip("solves 7x7")
	}
	var first []rules.Cell
	for row, cells := range truth.Openings[7] {
		for column, result := range cells {
			if result == 'W' {
				first = append(first, rules.Square(7).Named(column, row))
			}
		}
	}
	solver, loser, e := newEngine(t), engineWith(t, engine.Options{Level: engine.Medium, Seed: 1}, 4), engineWith(t, engine.Options{}, 64)
	random, options := rand.New(rand.NewPCG(7, 7)), Options{Time: cmp.Or(*reviewTime, time.Hour)} // a review ends once all is proved
	if *playouts > 0 {
		options = Options{Playouts: *playouts}
	}
	var slowest time.Duration
	for games := 0; games < *planted; {
		g, number := plant(t, solver, loser, random, first)
		if number == 0 {
			continue // Black had no losing move left
		}
		e.Forget()
		start := time.Now()
		r := Game(t.Context(), e, g, options)
		games, slowest = games+1, max(slowest, time.Since(start))
		consistent(t, r)
		wrong := slices.ContainsFunc(r.moves, func(v verdict) bool { return (v.mark != unmarked) != (v.number == number) })
		if v := r.moves[number-1]; wrong || v.label() != "proved blunder" || r.Decisive() != number ||
			!solver.Prove(t.Context(), v.position.After(v.others[0].Move), analysis.Job{}).Score.IsLoss() {
			t.Errorf("move %d loses\n%v", number, r)
		}
	}
	t.Logf("The slowest of %d reviews took %v.", *planted, slowest)
}
