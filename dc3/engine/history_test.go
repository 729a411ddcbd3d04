package engine

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/dc3"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// wander makes one random move that does not end the game, preferring positions
// that are far from the end. It enters a position for the second time with the
// given chance, if it can, and reports whether it could move.
func wander(random *rand.Rand, game *dc3.Game, tb *tablebase.Tablebase, repeat float64) bool {
	p := game.Position()
	wantsRepeat, best, highest := random.Float64() < repeat, dc3.Move{}, 0.0
	for _, move := range p.AppendMoves(nil) {
		seen, appeal := game.Occurrences(p.After(move)), random.Float64()
		if isFar(tb, p.After(move)) {
			appeal += 0.9
		}
		if seen == 1 {
			appeal += 2
		}
		if !p.After(move).Outcome().Over() && (seen == 0 || seen == 1 && wantsRepeat) && appeal > highest {
			best, highest = move, appeal
		}
	}
	return game.Play(best) == nil
}

func TestHistoryAgreesWithSolvingAgain(t *testing.T) {
	if testing.Short() {
		t.Skip("solves 5x4 the plain way")
	}
	library := tablebase.NewLibrary("", func(err error) { t.Fatal(err) })
	random, tb := rand.New(rand.NewPCG(3, 3)), library.For(dc3.Small)
	searcher := newEngine(t, Options{Search: search.Options{Threads: 2, HashKB: 16}})
	perfect := newEngine(t, Options{Tablebases: library})
	positions, changed, unsure := 0, 0, 0
	for range amount(2, 30) {
		game := dc3.NewGame(farPosition(random, tb, dc3.Small))
		for plies := 20 + random.IntN(200); game.Plies() < plies && wander(random, game, tb, 0.8); {
		}
		solved := solvePlainly(slices.Collect(game.Repeated()))
		// Going on through new positions keeps the same ones twice seen.
		for range 100 {
			branch := game.Clone()
			for more := true; more && branch.Plies() < game.Plies()+10; more = wander(random, branch, tb, 0) {
				p, want := branch.Position(), solved.moves(branch.Position())
				// A search without the history first leaves wins in the table that it may undo.
				searcher.Search(t.Context(), dc3.NewGame(p), Limits{Nodes: 2000})
				check(t, p, searcher.Search(t.Context(), branch, Limits{Nodes: 5000}), want)
				a := perfect.Search(t.Context(), branch, Limits{Time: 1})
				check(t, p, a, want)
				if positions++; !a.Exact {
					unsure++
				}
				if !maps.Equal(want, exactMoves(t, tb, p)) {
					changed++
				}
			}
		}
	}
	t.Logf("%d positions; the history changed a move's result in %d; the tablebase player was unsure in %d", positions, changed, unsure)
	if changed == 0 {
		t.Error("the history never mattered")
	}
	if unsure > 0 {
		t.Error("the clock cut the tablebase player short")
	}
}

func playAll(t *testing.T, board string, turn dc3.Color, moves ...string) *dc3.Game {
	p, err := dc3.ParsePosition(board, turn)
	if err != nil {
		t.Fatal(err)
	}
	game := dc3.NewGame(p)
	for _, text := range moves {
		move, _ := dc3.ParseMove(text)
		if err := game.Play(move); err != nil {
			t.Fatal(text, err)
		}
	}
	return game
}

// White has twice passed over a win in one. Black, lost but for that, repeats.
func TestLostSideTakesAnOfferedRepetition(t *testing.T) {
	game := playAll(t, "00..1/..0../1...1/0.1..", dc3.White, "14E", "34E", "24W", "44W", "14E", "34E", "24W")
	for _, library := range []*tablebase.Library{nil, tablebase.NewLibrary("", nil)} {
		a := newEngine(t, Options{Tablebases: library}).Search(t.Context(), game, Limits{Depth: 10})
		if a.Move.String() != "44W" || a.Score != search.Draw {
			t.Errorf("%v by %v", a.Verdict, a.Move)
		}
	}
}
