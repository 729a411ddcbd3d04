package engine

import (
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bitply/dc3"
	"bitply/dc3/internal/truth"
	"bitply/dc3/tablebase"
	"bitply/search"
)

var (
	largeDir = flag.String("large", "", "a folder with the 7x6 tablebase, to test that too")
	thorough = flag.Bool("thorough", false, "run the long versions of the checks")
)

func amount(quick, long int) int {
	if *thorough {
		return long
	}
	return quick
}

func newEngine(t *testing.T, options Options) *Engine {
	e, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

func eachTablebase(t *testing.T, test func(*testing.T, dc3.Board, *tablebase.Library)) {
	for board := range dc3.Board(2) {
		t.Run(board.String(), func(t *testing.T) {
			if board == dc3.Large && *largeDir == "" {
				t.Skip("needs -large; see make test-7x6")
			}
			library := tablebase.NewLibrary(*largeDir, func(err error) { t.Fatal(err) })
			defer library.Close()
			test(t, board, library)
		})
	}
}

// check holds an analysis against the exact results of the position's moves.
func check(t *testing.T, p dc3.Position, a Result, moves map[dc3.Move]search.Score) {
	t.Helper()
	want := slices.Max(slices.Collect(maps.Values(moves)))
	if a.Score.IsWin() && moves[a.Move] < a.Score || a.Score.IsLoss() && want > a.Score ||
		a.Exact && (a.Score != want || moves[a.Move] != want) {
		t.Fatalf("%s, %v to move: %v by %v, but the moves give %v", p.Compact(), p.Turn(), a.Verdict, a.Move, moves)
	}
	for _, move := range a.PV {
		if err := p.Check(move); err != nil {
			t.Fatalf("the line %v: %v", a.PV, err)
		}
		p = p.After(move)
	}
	if a.Exact && a.Score.Proved() && !a.FromTablebase && (len(a.PV) != want.Plies() || !p.Outcome().Over()) {
		t.Fatalf("the line %v does not end in a %v", a.PV, want)
	}
}

func TestSearchFindsTheSamplesExactly(t *testing.T) {
	var slowest time.Duration
	for threads := 1; threads <= 2; threads++ {
		e := newEngine(t, Options{Search: search.Options{Threads: threads}})
		for _, s := range slices.Concat(truth.Samples(dc3.Small), truth.Samples(dc3.Large)) {
			if !s.Score.Proved() || s.Score.Plies() > 11 {
				continue
			}
			a := e.Search(t.Context(), dc3.NewGame(s.Position), Limits{Depth: 30})
			if !a.Exact || a.Depth != s.Score.Plies() {
				t.Errorf("%s: %v at depth %d, want %v", s.Position.Compact(), a.Verdict, a.Depth, s.Score)
			}
			check(t, s.Position, a, s.Moves)
			slowest = max(slowest, a.Elapsed)
		}
	}
	t.Log("slowest sample:", slowest)
}

func TestAlphaBetaAgreesWithMinimax(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for heuristic := range Heuristic(2) {
		minimax := newEngine(t, Options{Heuristic: heuristic, Search: search.Options{Algorithm: search.Minimax}})
		alphaBeta := newEngine(t, Options{Heuristic: heuristic, Search: search.Options{Algorithm: search.AlphaBeta}})
		full := newEngine(t, Options{Heuristic: heuristic})
		for i := range 200 {
			game, limits := dc3.NewGame(truth.RandomPosition(random, dc3.Board(i%2))), Limits{Depth: 1 + i%5}
			want, got := minimax.Search(t.Context(), game, limits), alphaBeta.Search(t.Context(), game, limits)
			if got.Score != want.Score || got.Move != want.Move || got.Nodes > want.Nodes {
				t.Fatalf("%s: %+v, but minimax gives %+v", game.Position().Compact(), got, want)
			}
			if got := full.Search(t.Context(), game, limits); want.Exact && got.Verdict != want.Verdict {
				t.Fatalf("%s: %v, but minimax proves %v", game.Position().Compact(), got.Verdict, want.Verdict)
			}
		}
	}
}

func exactMoves(t *testing.T, tb *tablebase.Tablebase, p dc3.Position) map[dc3.Move]search.Score {
	moves := map[dc3.Move]search.Score{}
	for _, move := range p.AppendMoves(nil) {
		score, err := tb.Probe(p.After(move))
		if err != nil {
			t.Fatal(err)
		}
		moves[move] = score.Parent()
	}
	return moves
}

// isFar reports whether a position is drawn, or takes 8 plies or more.
func isFar(tb *tablebase.Tablebase, p dc3.Position) bool {
	score, _ := tb.Probe(p)
	return score == search.Draw || score.Plies() >= 8
}

func farPosition(random *rand.Rand, tb *tablebase.Tablebase, board dc3.Board) dc3.Position {
	for {
		p := truth.RandomPosition(random, board)
		if isFar(tb, p) {
			return p
		}
	}
}

// Most random positions end at once, so every other one is chosen to be far.
func TestSearchWithATinyTableNeverClaimsFalsely(t *testing.T) {
	eachTablebase(t, func(t *testing.T, board dc3.Board, library *tablebase.Library) {
		random, tb := rand.New(rand.NewPCG(2, 2)), library.For(board)
		e := newEngine(t, Options{Search: search.Options{Threads: 2, HashKB: 4}})
		positions, proofs := amount(2000, 120_000), 0
		for i := range positions {
			p := truth.RandomPosition(random, board)
			if i%2 == 0 {
				p = farPosition(random, tb, board)
			}
			a := e.Search(t.Context(), dc3.NewGame(p), Limits{Nodes: 20_000})
			if check(t, p, a, exactMoves(t, tb, p)); a.Score.Proved() {
				proofs++
			}
		}
		if t.Logf("%d proofs in %d positions", proofs, positions); proofs < positions/2 {
			t.Error("too few proofs to tell")
		}
	})
}

func TestDamagedTablebaseIsReportedAndSearchTakesOver(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "dc3-7x6.tb"), []byte("BITPLYTB"), 0o644); err != nil {
		t.Fatal(err)
	}
	var warnings []string
	e := newEngine(t, Options{Tablebases: tablebase.NewLibrary(dir, func(err error) { warnings = append(warnings, err.Error()) })})
	outsideTheBook := playAll(t, "0.....1/1.....0/......./......./0.....1/1.....0", dc3.White)
	for range 2 {
		if a := e.Search(t.Context(), outsideTheBook, Limits{Depth: 4}); a.FromTablebase || a.Depth != 4 {
			t.Errorf("got %+v", a)
		}
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], "cut short") {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestTablebaseAnswersHoweverShortTheTime(t *testing.T) {
	eachTablebase(t, func(t *testing.T, board dc3.Board, library *tablebase.Library) {
		e := newEngine(t, Options{Tablebases: library})
		for _, s := range truth.Samples(board) {
			game := dc3.NewGame(s.Position)
			a := e.Search(t.Context(), game, Limits{Time: 1})
			if check(t, s.Position, a, s.Moves); !a.Exact || len(a.PV) != max(1, s.Score.Plies()) {
				t.Errorf("%s: %+v", s.Position.Compact(), a)
			}
			for _, m := range e.Candidates(t.Context(), game, Limits{Time: 1}) {
				if m.Verdict != (Verdict{s.Moves[m.Move], true}) {
					t.Errorf("%s %v: %v, want %v", s.Position.Compact(), m.Move, m.Verdict, s.Moves[m.Move])
				}
			}
		}
	})
}
