package engine

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bitply/dc3"
	"bitply/dc3/internal/truth"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// withoutFile returns options for one thread, and a folder with no tablebase.
func withoutFile(t testing.TB) Options {
	return Options{Tablebases: tablebase.NewLibrary(t.TempDir(), func(error) {}), Search: search.Options{Threads: 1}}
}

func builtIn() *tablebase.Book { return tablebase.NewLibrary("", nil).Book(dc3.Large) }

func startSample(t *testing.T) truth.Sample {
	samples := truth.Samples(dc3.Large)
	i := slices.IndexFunc(samples, func(s truth.Sample) bool { return s.Position == dc3.Large.Start() })
	if i < 0 {
		t.Fatal("the start is not among the samples")
	}
	return samples[i]
}

func TestBookJudgesEveryFirstMoveWithNoTime(t *testing.T) {
	e, start := newEngine(t, withoutFile(t)), startSample(t)
	a := e.Search(t.Context(), dc3.NewGame(start.Position), Limits{Time: 1})
	if check(t, start.Position, a, start.Moves); !a.Exact || !a.FromTablebase {
		t.Errorf("got %+v", a)
	}
	for _, m := range e.Candidates(t.Context(), dc3.NewGame(start.Position), Limits{Time: 1}) {
		if want := start.Moves[m.Move]; m.Verdict != (Verdict{want, true}) {
			t.Errorf("%v: %v, want %v", m.Move, m.Verdict, want)
		}
	}
}

func TestSlipIsPunishedWhateverTheDepth(t *testing.T) {
	e, start := newEngine(t, withoutFile(t)), startSample(t)
	defender := newEngine(t, Options{Level: Hard, Search: search.Options{Threads: 1}})
	for slip, want := range start.Moves {
		if want == search.Draw || testing.Short() && want.Plies() > 12 {
			continue
		}
		game := playAll(t, start.Position.Compact(), dc3.White, slip.String())
		if a := e.Search(t.Context(), game, Limits{Depth: 1}); !a.Exact || a.Score.Parent() != want {
			t.Errorf("after %v: %v, but that move is a %v", slip, a.Verdict, want)
		}
		wins := tally(t, e, Limits{Depth: 1}, dc3.Black, 1, game.Position, func(game *dc3.Game) dc3.Move {
			return defender.Search(t.Context(), game, Limits{}).Move
		})
		if wins != 1 {
			t.Errorf("%v went unpunished", slip)
		}
	}
}

func TestSlipIsPunishedWhateverTheClock(t *testing.T) {
	e, noTime := newEngine(t, withoutFile(t)), Limits{Time: 1}
	// Here 65W, which looks best to a short search, loses.
	game := playAll(t, dc3.Large.Start().Compact(), dc3.White, "24E", "25N")
	if a := e.Search(t.Context(), game, noTime); a.Move.String() != "34N" || !a.Exact || !a.Score.IsWin() {
		t.Errorf("%v by %v, want a win by 34N", a.Verdict, a.Move)
	}

	// Each move of a win must bring its end nearer, against the longest defence.
	defender, lengths := newEngine(t, Options{Level: Expert, Search: search.Options{Threads: 1}}), map[int]bool{}
	slips(amount(40, 400), func(game *dc3.Game) {
		for left := search.MaxPly; !game.Outcome().Over(); {
			a := e.Search(t.Context(), game, noTime)
			if !a.Exact || !a.Score.IsWin() || a.Score.Plies() > left-2 || game.Play(a.Move) != nil {
				t.Fatalf("from %s, after %v: %v, with %d plies left before", game.Start().Compact(), game.Moves(), a.Verdict, left)
			}
			if left, lengths[a.Score.Plies()] = a.Score.Plies(), true; left > 1 {
				game.Play(defender.Search(t.Context(), game, Limits{Depth: min(left, 12)}).Move)
			}
		}
	})
	if !lengths[tablebase.SearchPlies] {
		t.Errorf("the longest search was not tried, but only %v", lengths)
	}
}

// slips calls visit after each losing move from the positions of a walk among the draws.
func slips(plies int, visit func(*dc3.Game)) {
	random, p := rand.New(rand.NewPCG(5, 5)), dc3.Large.Start()
	for range plies {
		for _, move := range p.AppendMoves(nil) {
			if game := dc3.NewGame(p); !builtIn().Draws(p.After(move)) && game.Play(move) == nil {
				visit(game)
			}
		}
		holds := builtIn().Holds(p)
		p = p.After(holds[random.IntN(len(holds))])
	}
}

func TestWhenInterruptedItStaysInTheBook(t *testing.T) {
	e, met := newEngine(t, withoutFile(t)), map[bool]int{}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	slips(300, func(game *dc3.Game) {
		move, score, found := builtIn().Best(game.Position())
		a := e.Search(ended, game, Limits{})
		if !found || a.Score.IsWin() && !a.FromTablebase {
			return
		}
		if met[score.IsWin()]++; a.Move != move || a.Verdict != (Verdict{Score: score}) {
			t.Fatalf("%s: %v by %v, want %v by %v", game.Position().Compact(), a.Verdict, a.Move, score, move)
		}
	})
	if met[true] == 0 || met[false] == 0 {
		t.Errorf("%d wins and %d draws", met[true], met[false])
	}
}

func TestBookClaimsNoWinThatARepetitionMaySpoil(t *testing.T) {
	e, met := newEngine(t, withoutFile(t)), 0
	slips(100, func(game *dc3.Game) {
		p := game.Position()
		move, score, _ := builtIn().Best(p)
		if !score.IsWin() || met == 5 {
			return
		}
		// Each side moves and moves back, which repeats the won position.
		reply := p.After(move).AppendMoves(nil)[0]
		for _, m := range []dc3.Move{move, reply, back(move), back(reply)} {
			if game.Play(m) != nil {
				return
			}
		}
		met++
		if a := e.Search(t.Context(), game, Limits{Depth: 1}); a.FromTablebase || a.Exact && !a.Score.IsWin() {
			t.Errorf("%v: %+v", game.Moves(), a)
		}
	})
	if met == 0 {
		t.Error("nothing was repeated")
	}
}

func back(m dc3.Move) dc3.Move {
	dx, dy := m.Direction.Step()
	return dc3.Move{Column: uint8(int(m.Column) + dx), Row: uint8(int(m.Row) + dy), Direction: m.Direction ^ 1}
}

func TestOnlyTheDefaultPlayerHasTheBook(t *testing.T) {
	for _, word := range []string{"expert", "naive", "alphabeta", "minimax"} {
		options, _ := withoutFile(t).With(word)
		if a := newEngine(t, options).Search(t.Context(), dc3.NewGame(dc3.Large.Start()), Limits{Depth: 2}); a.Exact || a.Depth != 2 {
			t.Errorf("%s: %+v", word, a)
		}
	}
}

// Horizon 0 stands for the tablebase player, whose time to plan is short to keep this quick.
func TestBookNeverLoses(t *testing.T) {
	if *largeDir == "" {
		t.Skip("the opponents need -large; see make test-7x6")
	}
	library := tablebase.NewLibrary(*largeDir, func(err error) { t.Fatal(err) })
	defer library.Close()
	tb := library.For(dc3.Large)
	e, perfect := newEngine(t, withoutFile(t)), newEngine(t, Options{Tablebases: library})
	var slipped, punished [2]int // all, and those that take over 20 plies to win
	for _, horizon := range []int{0, 4, 8, 12, 16, 20} {
		t.Run(fmt.Sprint("horizon=", horizon), func(t *testing.T) {
			random := rand.New(rand.NewPCG(6, uint64(horizon)))
			var wins [2]int
			games := amount(2, 100)
			for i := range 2 * games {
				var first search.Score
				won := tally(t, e, Limits{Time: time.Millisecond}, dc3.Color(i%2), 1, dc3.Large.Start, func(game *dc3.Game) dc3.Move {
					if horizon == 0 {
						return perfect.Search(t.Context(), game, Limits{Time: time.Millisecond}).Move
					}
					move := shortSighted(t, random, tb, game.Position(), horizon)
					if first == search.Draw {
						first, _ = tb.Probe(game.Position().After(move))
					}
					return move
				})
				wins[i%2] += won
				for kind, beyond := range []int{0, 20} {
					if first.Plies() > beyond {
						slipped[kind], punished[kind] = slipped[kind]+1, punished[kind]+won
					}
				}
			}
			t.Logf("wins in %d games: %d as white, %d as black", games, wins[0], wins[1])
		})
	}
	if t.Logf("won %d of %d slips, and %d of %d beyond 20 plies", punished[0], slipped[0], punished[1], slipped[1]); punished != slipped {
		t.Error("a slip went unpunished")
	}
}

// The opponent is the tablebase player, which now and then makes any move, or the one that
// loses most slowly. The tablebase judges every move of the engine's.
func TestBookPlaysPerfectlyInAMillisecond(t *testing.T) {
	if *largeDir == "" {
		t.Skip("the opponent needs -large; see make test-7x6")
	}
	library := tablebase.NewLibrary(*largeDir, func(err error) { t.Fatal(err) })
	defer library.Close()
	tb, random := library.For(dc3.Large), rand.New(rand.NewPCG(7, 7))
	e, perfect := newEngine(t, withoutFile(t)), newEngine(t, Options{Tablebases: library})
	limits, games := Limits{Time: time.Millisecond}, amount(50, 1000)
	var wins, losses, misplayed int
	var mostNodes uint64
	for i := range games {
		game, us := dc3.NewGame(dc3.Large.Start()), dc3.Color(i%2)
		for !game.Outcome().Over() {
			p := game.Position()
			scores, moves := exactMoves(t, tb, p), p.AppendMoves(nil)
			byScore := func(a, b dc3.Move) int { return cmp.Compare(scores[a], scores[b]) }
			slips := slices.DeleteFunc(slices.Clone(moves), func(m dc3.Move) bool { return !scores[m].IsLoss() })
			var move dc3.Move
			switch dice := random.IntN(20); {
			case p.Turn() == us:
				a := e.Search(t.Context(), game, limits)
				if move, mostNodes = a.Move, max(mostNodes, a.Nodes); byScore(move, slices.MaxFunc(moves, byScore)) < 0 {
					misplayed++
				}
			case dice == 0:
				move = moves[random.IntN(len(moves))]
			case dice == 1 && len(slips) > 0:
				move = slices.MaxFunc(slips, byScore)
			default:
				move = perfect.Search(t.Context(), game, limits).Move
			}
			if err := game.Play(move); err != nil {
				t.Fatal(err)
			}
		}
		if outcome := game.Outcome(); outcome.Decisive() && outcome.Winner == us {
			wins++
		} else if outcome.Decisive() {
			losses++
		}
	}
	t.Logf("%d wins and %d losses in %d games; %d moves misplayed; at most %d nodes a move", wins, losses, games, misplayed, mostNodes)
	if losses > 0 || misplayed > 0 || wins < games/2 {
		t.Fail()
	}
}

// BenchmarkTablebaseMove has a new engine for each sample, so that no plan is remembered.
// Target: 200 ms at worst.
func BenchmarkTablebaseMove(b *testing.B) {
	if *largeDir == "" {
		b.Skip("needs -large")
	}
	library := tablebase.NewLibrary(*largeDir, func(err error) { b.Fatal(err) })
	defer library.Close()
	var worst time.Duration
	for b.Loop() {
		for _, s := range truth.Samples(dc3.Large) {
			e, err := New(Options{Tablebases: library})
			if err != nil {
				b.Fatal(err)
			}
			worst = max(worst, e.Search(b.Context(), dc3.NewGame(s.Position), Limits{}).Elapsed)
			e.Close()
		}
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
}

// BenchmarkMoveAfterASlip shows by how much a move can outlast a short -time. Target: 500 ms at worst.
func BenchmarkMoveAfterASlip(b *testing.B) {
	e, err := New(withoutFile(b))
	if err != nil {
		b.Fatal(err)
	}
	defer e.Close()
	var worst Result
	for b.Loop() {
		e.Forget()
		slips(4000, func(game *dc3.Game) {
			e.Search(b.Context(), game, Limits{Time: 1, Progress: func(a Result) {
				worst.Elapsed, worst.Nodes = max(worst.Elapsed, a.Elapsed), max(worst.Nodes, a.Nodes)
			}})
		})
	}
	b.ReportMetric(worst.Elapsed.Seconds()*1000, "worst-ms")
	b.ReportMetric(float64(worst.Nodes), "most-nodes")
}
