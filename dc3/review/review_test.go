package review

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/dc3/internal/truth"
	"bitply/dc3/tablebase"
	"bitply/search"
)

var largeDir = flag.String("large", "", "a folder with the 7x6 tablebase, to test that too")

func newEngine(t *testing.T, library *tablebase.Library) *engine.Engine {
	e, err := engine.New(engine.Options{Tablebases: library, Search: search.Options{Threads: 1, HashMB: 16}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

func withoutFile(t *testing.T) *tablebase.Library {
	return tablebase.NewLibrary(t.TempDir(), func(error) {})
}

func withFile(t *testing.T) *tablebase.Library {
	if *largeDir == "" {
		t.Skip("needs -large; see make test-7x6")
	}
	return tablebase.NewLibrary(*largeDir, func(err error) { t.Fatal(err) })
}

func review(t *testing.T, e *engine.Engine, log dc3.Log) *Review {
	r, err := Game(t.Context(), e, log, Options{Limits: engine.Limits{Depth: 7}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// plant plays random drawing moves from the start, then one that loses, and then lets the
// engine win against random moves. No position comes twice before the mistake.
func plant(t *testing.T, e *engine.Engine, board dc3.Board, draws func(dc3.Position) bool, random *rand.Rand) (log dc3.Log, planted int) {
	game := dc3.NewGame(board.Start())
	for wanted := random.IntN(40); !game.Outcome().Over(); {
		p := game.Position()
		moves := p.AppendMoves(nil)
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		holding := slices.IndexFunc(moves, func(m dc3.Move) bool { return draws(p.After(m)) && game.Occurrences(p.After(m)) == 0 })
		losing := slices.IndexFunc(moves, func(m dc3.Move) bool { return !draws(p.After(m)) })
		move := moves[0]
		switch {
		case planted > 0 && (game.Plies()-planted)%2 == 0:
			move = e.Search(t.Context(), game, engine.Limits{Depth: 7}).Move
		case planted > 0:
		case losing >= 0 && (holding < 0 || game.Plies() >= wanted):
			move, planted = moves[losing], game.Plies()+1
		case holding < 0:
			return plant(t, e, board, draws, random)
		default:
			move = moves[holding]
		}
		if err := game.Play(move); err != nil {
			t.Fatal(err)
		}
	}
	return game.Log([2]string{}), planted
}

func TestPlantedMistakeIsTheOnlyOneMarked(t *testing.T) {
	for name, c := range map[string]struct {
		board   dc3.Board
		library func(*testing.T) *tablebase.Library
	}{"5x4": {dc3.Small, withoutFile}, "7x6": {dc3.Large, withFile}, "7x6 without the file": {dc3.Large, withoutFile}} {
		t.Run(name, func(t *testing.T) {
			library, random, games := c.library(t), rand.New(rand.NewPCG(1, 2)), 200
			player, reviewer := newEngine(t, library), newEngine(t, library)
			draws := library.Book(dc3.Large).Draws
			if tb := library.For(c.board); tb != nil {
				draws = func(p dc3.Position) bool {
					score, err := tb.Probe(p)
					return err == nil && score == search.Draw
				}
			}
			if testing.Short() {
				games = 10
			}
			for range games {
				log, planted := plant(t, player, c.board, draws, random)
				r, p := review(t, reviewer, log), log.Start
				for _, m := range r.Moves {
					if m.Mistake() != (m.Number == planted) || m.Mistake() && !draws(p.After(m.Better[0])) {
						t.Fatalf("move %d is planted:\n%v%v", planted, log, r)
					}
					p = p.After(m.Move)
				}
				if m, _ := r.Deciding(); m.Number != planted || m.Before.Word() != "draw" || m.After.Word() != "loss" {
					t.Fatalf("move %d is planted:\n%v%v", planted, log, r)
				}
			}
		})
	}
}

func TestEveryMoveOfTheSamplesIsMarkedRightlyOrNotAtAll(t *testing.T) {
	sign := func(s search.Score) int { return int(min(max(s, -1), 1)) }
	for board := range dc3.Board(2) {
		e, marked := newEngine(t, withoutFile(t)), 0
		for i, sample := range truth.Samples(board) {
			if board == dc3.Large && i%4 != 0 {
				continue
			}
			for move, score := range sample.Moves {
				m := review(t, e, dc3.Log{Start: sample.Position, Moves: []dc3.Move{move}}).Moves[0]
				if m.Judged() && m.Mistake() != (sign(score) < sign(sample.Score)) || !m.Judged() && (m.Mistake() || board == dc3.Small) ||
					m.Mistake() && sign(sample.Moves[m.Better[0]]) != sign(sample.Score) {
					t.Fatalf("%s: %+v, but the moves give %v", sample.Position.Compact(), m, sample.Moves)
				} else if m.Mistake() {
					marked++
				}
			}
		}
		if marked < 20 {
			t.Errorf("%v: only %d marks", board, marked)
		}
	}
}

// The players mostly follow a short search, so games have long wins, repetitions and many mistakes.
func TestSearchNeverContradictsTheTablebase(t *testing.T) {
	compare := func(t *testing.T, board dc3.Board, exact, guessing *tablebase.Library) {
		judge, searcher, random := newEngine(t, exact), newEngine(t, guessing), rand.New(rand.NewPCG(3, 4))
		var mistakes, marked int
		for range 60 {
			game := dc3.NewGame(board.Start())
			for !game.Outcome().Over() && game.Plies() < 60 {
				moves := game.Position().AppendMoves(nil)
				move := moves[random.IntN(len(moves))]
				if random.IntN(5) > 0 {
					move = searcher.Search(t.Context(), game, engine.Limits{Depth: 1 + random.IntN(5)}).Move
				}
				_ = game.Play(move)
			}
			want := review(t, judge, game.Log([2]string{}))
			for i, m := range review(t, searcher, game.Log([2]string{})).Moves {
				w := want.Moves[i]
				if w.Judged() && (m.Before.Known() && m.Before.Word() != w.Before.Word() || m.After.Known() && m.After.Word() != w.After.Word()) {
					t.Fatalf("%v: got %+v, want %+v", want.Log, m, w)
				} else if w.Mistake() {
					mistakes++
				}
				if m.Mistake() {
					marked++
				}
			}
		}
		if t.Logf("%d of %d mistakes are marked", marked, mistakes); marked == 0 {
			t.Fail()
		}
	}
	t.Run("5x4", func(t *testing.T) { compare(t, dc3.Small, withoutFile(t), nil) })
	t.Run("7x6", func(t *testing.T) { compare(t, dc3.Large, withFile(t), withoutFile(t)) })
}

func logOf(t *testing.T, moves, result string) dc3.Log {
	list, err := dc3.ParseMoves(moves)
	if err != nil {
		t.Fatal(err)
	}
	return dc3.Log{Start: dc3.Small.Start(), Moves: list, Result: result}
}

func TestResignationAndRepetition(t *testing.T) {
	const cycle = "11E 51W 21W 41E "
	e := newEngine(t, withoutFile(t))
	for _, c := range []struct{ moves, result, want string }{
		{"11E", dc3.Resignation(dc3.Black), "Move 2 decided the game: black's resign throws away a draw"},
		{"52W 51W", dc3.Resignation(dc3.Black), "Move "}, // out of turn, so it is no move
		{"11E", "white wins: black timed out", "No move threw away"},
	} {
		if r := review(t, e, logOf(t, c.moves, c.result)); !strings.HasPrefix(r.Summary(), c.want) || r.Moves[len(r.Moves)-1].Name() == "resign" != strings.Contains(c.want, "resign") {
			t.Errorf("%s:\n%v", c.moves, r)
		}
	}
	// Nobody calls the draw, and White then loses as from the start.
	r := review(t, e, logOf(t, cycle+cycle+"52W", ""))
	if m, _ := r.Deciding(); m.Number != 9 || m.After.Score != search.Loss(16) || r.Moves[7].After.Word() != "draw" {
		t.Errorf("%v", r)
	}
}

func TestStoppedReviewSaysSoFirst(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r, err := Game(ctx, newEngine(t, withoutFile(t)), logOf(t, "11E 51W 21W 41E", ""), Options{Progress: func(int, int) { stop() }})
	if err != nil || !strings.HasPrefix(r.String(), "The review was stopped, with 3 of the 4 moves unjudged.") {
		t.Errorf("%v, %v", r, err)
	}
}

func TestBadLogsAreRefused(t *testing.T) {
	for want, log := range map[string]dc3.Log{
		"no moves":                {Start: dc3.Small.Start()},
		"move 2, 11E, is illegal": logOf(t, "11E 11E", ""),
		"at most 10000":           logOf(t, strings.Repeat("11E 51W 21W 41E ", 2501), ""),
	} {
		if _, err := Game(t.Context(), nil, log, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
