package search

import (
	"context"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

func TestEveryAlgorithmAgreesWithMinimax(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	minimax := newSearcher(t, Options{Algorithm: Minimax})
	others := []*Searcher{
		newSearcher(t, Options{Algorithm: AlphaBeta}),
		newSearcher(t, Options{Threads: 1, Without: Table | CycleCuts}),
		newSearcher(t, Options{Threads: 2, Without: Table | CycleCuts}),
		newSearcher(t, Options{Threads: 1, Without: Table | CycleCuts | Ordering}),
	}
	for i := range 500 {
		g, limits := randomGraph(random, 200+i%2*2, 0.05), Limits{Depth: 1 + i%9}
		want := minimax.Search(t.Context(), g.from(0), limits)
		for _, s := range others {
			if got := s.Search(t.Context(), g.from(0), limits); got.Score != want.Score {
				t.Fatalf("graph %d with %+v: %v, but minimax gives %v", i, s.options, got.Score, want.Score)
			}
		}
	}
}

// Where positions recur only at the same ply, the table cannot change the score.
func TestTableKeepsTheMinimaxScoreInALayeredGame(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	minimax := newSearcher(t, Options{Algorithm: Minimax})
	for i := range 200 {
		const width = 12
		g := randomGraph(random, 10*width, 0.03)
		for p, next := range g.next {
			for k := range next {
				next[k] = (p/width+1)%10*width + random.IntN(width)
			}
		}
		g.acyclic = true
		limits := Limits{Depth: 1 + i%9}
		s := newSearcher(t, Options{Threads: 1, HashKB: 4})
		if got, want := s.Search(t.Context(), g.from(0), limits), minimax.Search(t.Context(), g.from(0), limits); got.Score != want.Score {
			t.Fatalf("graph %d: %v, but minimax gives %v", i, got.Score, want.Score)
		}
	}
}

// One small table serves many roots and histories of each graph.
func TestProofsAreTrueAndExactWhateverTheHistory(t *testing.T) {
	random, proofs := rand.New(rand.NewPCG(3, 3)), 0
	for i := range 150 {
		g := randomGraph(random, 60, 0.06)
		s := newSearcher(t, Options{Threads: 1 + i%2, HashKB: 1})
		for range 20 {
			var history []int
			for range random.IntN(3) * 10 {
				if p := random.IntN(60); len(g.next[p]) > 0 {
					history = append(history, p)
				}
			}
			game, depth := g.from(random.IntN(60), history...), 1+random.IntN(14)
			moves := game.solve()
			if len(moves) == 0 {
				continue
			}
			want, got := slices.Max(moves), s.Search(t.Context(), game, Limits{Depth: depth})
			switch {
			case got.Score.IsWin() && moves[got.Move] < got.Score, got.Score.IsLoss() && want > got.Score:
				t.Fatalf("graph %d: claims %v, but the truth is %v", i, got.Score, want)
			case got.Exact != (want.Proved() && want.Plies() <= depth), got.Exact && (got.Score != want || moves[got.Move] != want):
				t.Fatalf("graph %d at depth %d: %+v, but the moves give %v", i, depth, got, moves)
			case got.Exact:
				proofs++
			}
		}
	}
	if proofs < 300 {
		t.Errorf("only %d proofs were tested", proofs)
	}
}

func TestSelectiveSearchProvesOnlyWhatIsTrue(t *testing.T) {
	random, proofs := rand.New(rand.NewPCG(5, 5)), 0
	for i := range 300 {
		g := randomGraph(random, 60, 0.06)
		g.charged = true
		s := newSearcher(t, Options{Threads: 1 + i%2, HashKB: 1})
		for range 10 {
			game := g.from(random.IntN(60))
			moves := game.solve()
			if len(moves) == 0 {
				continue
			}
			got := s.Search(t.Context(), game, Limits{Depth: 1 + random.IntN(24)})
			if got.Score.IsWin() && !moves[got.Move].IsWin() || got.Score.IsLoss() && !slices.Max(moves).IsLoss() {
				t.Fatalf("graph %d: %+v, but the moves give %v", i, got, moves)
			} else if got.Score.Proved() {
				proofs++
			}
		}
	}
	if proofs < 300 {
		t.Errorf("only %d proofs were tested", proofs)
	}
}

func TestDrawOnOnePathDoesNotReachAnother(t *testing.T) {
	// 0-1-2-3 is a cycle. From 0 there is also 5, good for the even side for ever.
	// From 8, the cycle's 3 is the way to 0; the other move, 9, is level.
	g := graph{next: [][]int{0: {5, 1}, 1: {2}, 2: {3}, 3: {0}, 8: {9, 3}}}
	g.next = append(g.next, make([][]int, 91)...)
	g.guess = make([]Score, 100)
	chain := func(first, then int, guess Score) {
		g.next[first] = []int{then}
		for p := then; p < then+30; p++ {
			g.next[p], g.guess[p] = []int{p + 1}, guess*Score(1-p%2*2)
		}
	}
	chain(5, 20, 500)
	chain(9, 60, 0)
	s := newSearcher(t, Options{Threads: 1, HashKB: 64})
	s.Search(t.Context(), g.from(0), Limits{Depth: 12})
	if got := s.Search(t.Context(), g.from(8), Limits{Depth: 6}); got.Score != 500 {
		t.Errorf("score %v: position 3 kept the draw that it had only on the way from 0", got.Score)
	}
}

func TestStoredWinIsNotClaimedThroughAThirdOccurrence(t *testing.T) {
	// The only win runs 0-1-2-3-4-5; the other move circles in 7-6.
	g := graph{next: [][]int{{7, 1}, {2}, {3}, {4}, {5}, {}, {7}, {6}}}
	s := newSearcher(t, Options{Threads: 1, HashKB: 64})
	for _, c := range []struct {
		history []int
		want    Score
	}{{nil, Win(5)}, {[]int{4, 4}, Draw}, {[]int{4}, Win(5)}, {[]int{0}, Win(5)}, {[]int{1, 1}, Draw}} {
		if got := s.Search(t.Context(), g.from(0, c.history...), Limits{Depth: 9}); got.Score != c.want {
			t.Errorf("after %v: %v, want %v", c.history, got.Score, c.want)
		}
	}
}

func endless() *graph { return randomGraph(rand.New(rand.NewPCG(4, 4)), 1000, 0).from(0) }

func TestOneThreadIsReproducible(t *testing.T) {
	for _, limits := range []Limits{{Depth: 14}, {Nodes: 1}, {Nodes: 777}, {Nodes: 50_000}} {
		s := newSearcher(t, Options{Threads: 1, HashKB: 16})
		first := s.Search(t.Context(), endless(), limits)
		s.Clear()
		slow := endless()
		slow.onPlay = runtime.Gosched // the clock must not matter
		second := s.Search(t.Context(), slow, limits)
		if second.Elapsed = first.Elapsed; !reflect.DeepEqual(first, second) {
			t.Errorf("%+v, then %+v", first, second)
		}
		if limits.Nodes > 0 && (first.Nodes < limits.Nodes || first.Nodes > limits.Nodes+16) {
			t.Errorf("%d nodes under a limit of %d", first.Nodes, limits.Nodes)
		}
	}
}

func TestStopsWithALegalMove(t *testing.T) {
	s := newSearcher(t, Options{Threads: 2, Without: Table})
	cancelled, cancel := context.WithCancel(t.Context())
	defer cancel()
	var depths []int
	results := []Result{
		s.Search(cancelled, endless(), Limits{Progress: func(r Result) {
			if depths = append(depths, r.Depth); r.Depth == 5 {
				cancel()
			}
		}}),
		s.Search(cancelled, endless(), Limits{}),
		s.Search(t.Context(), endless(), Limits{Time: time.Millisecond}),
	}
	for _, r := range results {
		if int(r.Move) >= len(endless().next[0]) || r.PV[0] != r.Move || r.Depth == MaxPly {
			t.Errorf("got %+v", r)
		}
	}
	if !slices.Equal(depths[:5], []int{1, 2, 3, 4, 5}) {
		t.Errorf("progress at depths %v", depths)
	}
}

func TestPanicInAnyThreadReachesTheCaller(t *testing.T) {
	g := endless()
	var plays atomic.Int32
	g.onPlay = func() {
		if plays.Add(1) == 5000 {
			panic("broken game")
		}
	}
	defer func() {
		if cause := recover(); cause != "broken game" {
			t.Errorf("recovered %v", cause)
		}
	}()
	newSearcher(t, Options{Threads: 4}).Search(t.Context(), g, Limits{})
}

// graph.Play panics on a move that it did not list.
func TestPoisonedTableYieldsNoIllegalMove(t *testing.T) {
	s := newSearcher(t, Options{Threads: 1, HashMB: 1})
	for i, key := range graphKeys {
		s.table.store(key, newEntry(Score(i%50), Move(4+i%250), 3, bound(i%4), 0))
	}
	g := endless()
	p := 0
	for _, m := range s.Search(t.Context(), g, Limits{Depth: 10}).PV {
		if int(m) >= len(g.next[p]) {
			t.Fatalf("move %d in position %d", m, p)
		}
		p = g.next[p][m]
	}
}

func TestNoAllocationPerNode(t *testing.T) {
	s, g := newSearcher(t, Options{Threads: 1, Without: Table}), endless()
	var r Result
	allocations := testing.AllocsPerRun(1, func() { r = s.Search(t.Context(), g, Limits{Nodes: 500_000}) })
	if allocations > float64(10+6*r.Depth) {
		t.Errorf("%v allocations for %d iterations", allocations, r.Depth)
	}
}
