package tablebase

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/bitboard"
	"bitply/dc3"
	"bitply/dc3/internal/truth"
	"bitply/search"
)

var largeDir = flag.String("large", "", "a folder with the 7x6 tablebase, to test that too")

func eachBoard[T interface {
	testing.TB
	Run(string, func(T)) bool
}](t T, test func(T, *Tablebase)) {
	for _, board := range []dc3.Board{dc3.Small, dc3.Large} {
		t.Run(board.String(), func(t T) {
			if board == dc3.Large && *largeDir == "" {
				t.Skip("needs -large; see make test-7x6")
			}
			library := NewLibrary(*largeDir, func(err error) { t.Fatal(err) })
			defer library.Close()
			test(t, library.For(board))
		})
	}
}

func probe(t testing.TB, tb *Tablebase, p dc3.Position) search.Score {
	score, err := tb.Probe(p)
	if err != nil {
		t.Fatal(err)
	}
	return score
}

func TestCountsMatchTruth(t *testing.T) {
	eachBoard(t, func(t *testing.T, tb *Tablebase) {
		byPlies, draws := tb.Counts()
		if want := truth.Totals(tb.board, "plies"); !slices.Equal(byPlies, want) {
			t.Errorf("counts by distance\n%v, want\n%v", byPlies, want)
		}
		if want := truth.Totals(tb.board, "draws")[0]; draws != want {
			t.Errorf("%d draws, want %d", draws, want)
		}
	})
}

func TestSamplesMatchTruth(t *testing.T) {
	eachBoard(t, func(t *testing.T, tb *Tablebase) {
		for _, s := range truth.Samples(tb.board) {
			if got := probe(t, tb, s.Position); got != s.Score {
				t.Errorf("%s: %v, want %v", s.Position.Compact(), got, s.Score)
			}
			for move, want := range s.Moves {
				if got := probe(t, tb, s.Position.After(move)).Parent(); got != want {
					t.Errorf("%s %v: %v, want %v", s.Position.Compact(), move, got, want)
				}
			}
		}
	})
}

// The header's counts come from the solver; this recounts them from the answers.
func TestProbingEverySmallPositionGivesTheCounts(t *testing.T) {
	if testing.Short() {
		t.Skip("probes seven million positions")
	}
	tb := small()
	byPlies, draws := make([]uint64, 34), uint64(0)
	for white := bitboard.Set64(15); white < 1<<20; white = nextSet(white) {
		for black := bitboard.Set64(15); black < 1<<20; black = nextSet(black) {
			if white&black != 0 || tb.index.grid.HasThree(white) || tb.index.grid.HasThree(black) {
				continue
			}
			p, _ := dc3.NewPosition(dc3.Small, white, black, dc3.White)
			if score := probe(t, tb, p); score == search.Draw {
				draws++
			} else {
				byPlies[score.Plies()]++
			}
		}
	}
	if !slices.Equal(byPlies, truth.Totals(dc3.Small, "plies")) || draws != truth.Totals(dc3.Small, "draws")[0] {
		t.Errorf("probed %v and %d draws", byPlies, draws)
	}
}

func TestEveryResultIsItsBestMoves(t *testing.T) {
	eachBoard(t, func(t *testing.T, tb *Tablebase) {
		random := rand.New(rand.NewPCG(1, 1))
		for range 50_000 {
			p := truth.RandomPosition(random, tb.board)
			best := search.Loss(0)
			for _, move := range p.AppendMoves(nil) {
				best = max(best, probe(t, tb, p.After(move)).Parent())
			}
			if got := probe(t, tb, p); got != best {
				t.Fatalf("%s, %v to move: %v, but its best move gives %v", p.Compact(), p.Turn(), got, best)
			}
		}
	})
}

func TestTranspose(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var src, dst [64]group
	for i := range src {
		src[i] = group{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
	}
	transpose(&dst, &src)
	for i := range 64 * 64 * symmetries {
		row, column, s := i%64, i/64%64, i/4096
		if dst[row][s]>>column&1 != src[column][s]>>row&1 {
			t.Fatalf("bit %d of row %d, symmetry %d, is wrong", column, row, s)
		}
	}
}

func TestSolveStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Solve(ctx, dc3.Small, func(int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSolveSmall(b *testing.B) {
	for b.Loop() {
		if _, err := Solve(b.Context(), dc3.Small, nil); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkProbe includes the slowest kind: a win in 7, which is searched for.
func BenchmarkProbe(b *testing.B) {
	eachBoard(b, func(b *testing.B, tb *Tablebase) {
		kinds := map[string]func(search.Score) bool{
			"any":      func(search.Score) bool { return true },
			"win-in-7": func(s search.Score) bool { return s == search.Win(7) },
		}
		for _, name := range []string{"any", "win-in-7"} {
			random := rand.New(rand.NewPCG(3, 3))
			var positions []dc3.Position
			for len(positions) < 4096 {
				if p := truth.RandomPosition(random, tb.board); kinds[name](probe(b, tb, p)) {
					positions = append(positions, p)
				}
			}
			b.Run(name, func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					probe(b, tb, positions[i%len(positions)])
				}
			})
		}
	})
}
