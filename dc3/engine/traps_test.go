package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bitply/dc3"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// shortSighted picks uniformly among the moves that do not lose within its horizon.
func shortSighted(t *testing.T, random *rand.Rand, tb *tablebase.Tablebase, p dc3.Position, horizon int) dc3.Move {
	scores, moves := exactMoves(t, tb, p), p.AppendMoves(nil)
	safe := slices.DeleteFunc(slices.Clone(moves), func(m dc3.Move) bool { return scores[m].IsLoss() && scores[m].Plies() <= horizon })
	if len(safe) > 0 {
		moves = safe
	}
	return moves[random.IntN(len(moves))]
}

// With repetition ignored, the opponent must slip within 20 moves each.
func TestOnePolicyTrapsBothOpponents(t *testing.T) {
	library := tablebase.NewLibrary("", nil)
	random, tb, e := rand.New(rand.NewPCG(1, 1)), library.For(dc3.Small), newEngine(t, Options{Tablebases: library})
	policy := map[dc3.Position]dc3.Move{}
	for _, horizon := range []int{12, 16} {
		const games = 2000
		wins := 0
		for range games {
			p := dc3.Small.Start()
			for range 20 {
				if _, known := policy[p]; !known {
					policy[p] = e.Search(t.Context(), dc3.NewGame(p), Limits{}).Move
				}
				p = p.After(policy[p])
				p = p.After(shortSighted(t, random, tb, p, horizon))
				if score, _ := tb.Probe(p); score.IsWin() {
					wins++
					break
				}
			}
		}
		if t.Logf("horizon %d: %d wins in %d games", horizon, wins, games); wins < games*95/100 {
			t.Error("under 95%")
		}
	}
}

// tally plays whole games under the real rules, and fails if the engine loses one.
func tally(t *testing.T, e *Engine, limits Limits, us dc3.Color, games int, start func() dc3.Position, opponent func(*dc3.Game) dc3.Move) (wins int) {
	for range games {
		game := dc3.NewGame(start())
		for !game.Outcome().Over() {
			var move dc3.Move
			if game.Position().Turn() == us {
				move = e.Search(t.Context(), game, limits).Move
			} else {
				move = opponent(game)
			}
			if err := game.Play(move); err != nil {
				t.Fatal(err)
			}
		}
		if outcome := game.Outcome(); outcome.Decisive() && outcome.Winner != us {
			t.Fatalf("lost as %v from %s: %v", us, game.Start().Compact(), game.Moves())
		} else if outcome.Decisive() {
			wins++
		}
	}
	return wins
}

func TestNeverLosesToAnyHorizon(t *testing.T) {
	eachTablebase(t, func(t *testing.T, board dc3.Board, library *tablebase.Library) {
		random, e := rand.New(rand.NewPCG(2, 2)), newEngine(t, Options{Tablebases: library})
		games := amount(4, [...]int{dc3.Small: 500, dc3.Large: 100}[board])
		for _, horizon := range []int{4, 8, 12, 16, 20} {
			row := fmt.Sprintf("horizon %d, wins in %d games:", horizon, games)
			for us := range dc3.Color(2) {
				row += fmt.Sprintf(" %d as %v", tally(t, e, Limits{}, us, games, board.Start, func(game *dc3.Game) dc3.Move {
					return shortSighted(t, random, library.For(board), game.Position(), horizon)
				}), us)
			}
			t.Log(row)
		}
	})
}

// Games start after a few random drawing moves, since the levels alone vary little.
// Safety does not depend on the time to plan, which is short to keep this quick.
func TestNeverLosesToAnyLevel(t *testing.T) {
	eachTablebase(t, func(t *testing.T, board dc3.Board, library *tablebase.Library) {
		random, e := rand.New(rand.NewPCG(3, 3)), newEngine(t, Options{Tablebases: library})
		drawn := func() dc3.Position {
			p := board.Start()
			for range random.IntN(16) {
				p = p.After(shortSighted(t, random, library.For(board), p, search.MaxPly))
			}
			return p
		}
		limits := Limits{Time: 300 * time.Microsecond}
		for level := Best; level <= Beginner; level++ {
			opponent := newEngine(t, Options{Level: level, Tablebases: library, Search: search.Options{Threads: 1}})
			games, wins, theirLimits := amount(2, 500), 0, Limits{Nodes: 50_000}
			if level == Best {
				theirLimits = limits
			}
			for us := range dc3.Color(2) {
				wins += tally(t, e, limits, us, games, drawn, func(game *dc3.Game) dc3.Move {
					return opponent.Search(t.Context(), game, theirLimits).Move
				})
			}
			t.Logf("%v: %d wins and %d draws", level, wins, 2*games-wins)
		}
	})
}

func TestHashBoundsThePlannersMemory(t *testing.T) {
	if e := newEngine(t, Options{Search: search.Options{HashMB: 2}}); e.traps.HashMB != 2 {
		t.Errorf("the planner has %d MB", e.traps.HashMB)
	}
}
