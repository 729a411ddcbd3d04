package engine

import (
	"bytes"
	"cmp"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/book"
	"bitply/hex/internal/eval"
	"bitply/hex/internal/truth"
	"bitply/search"
)

func newEngine(t testing.TB, options Options) *Engine {
	options.Search.HashMB = cmp.Or(options.Search.HashMB, 2)
	e, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

var oneThread = Options{Search: search.Options{Threads: 1}}

func after(size int, names ...string) hex.Position {
	p := hex.NewPosition(hex.Square(size))
	for _, name := range names {
		cell, _ := p.Size().ParseName(name)
		p = p.After(cell)
	}
	return p
}

func TestAnswersAgreeWithBruteForce(t *testing.T) {
	random, e := rand.New(rand.NewPCG(1, 1)), newEngine(t, Options{})
	for i := range 900 {
		p, brute := truth.LatePosition(random, 10), truth.Brute{}
		// Depth alone leaves the solver out, so the search must prove it.
		limits := []Limits{{Nodes: 10_000}, {Depth: 60}, {Nodes: 10_000}}[i%3]
		if i%3 == 2 && p.Empty().Count() > 1 {
			limits.Banned = bitboard.Cell128(slices.Collect(p.Empty().Cells())[random.IntN(p.Empty().Count())])
		}
		allowed := p.Empty().AndNot(limits.Banned)
		wins := slices.ContainsFunc(slices.Collect(allowed.Cells()), func(cell int) bool { return !brute.MoverWins(p.After(hex.Cell(cell))) })
		a, solved := e.Think(t.Context(), p, limits), e.Solve(t.Context(), p, limits.Banned, nil)
		if !allowed.Has(int(a.Move)) || !solved.Score.Proved() || !a.Score.Proved() && limits.Banned.Empty() {
			t.Fatalf("%+v and %+v on\n%v", a, solved, p)
		}
		for _, a := range []Analysis{a, solved} {
			if a.Score.Proved() && a.Score.IsWin() != wins || a.Score.IsWin() && (!allowed.Has(int(a.Move)) || brute.MoverWins(p.After(a.Move))) {
				t.Fatalf("%+v is wrong for %v, with %+v, on\n%v", a, p.Turn(), limits, p)
			}
		}
	}
}

// Every move gets a new engine with few nodes, and only the memory carries over.
func TestProvedWinIsConverted(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for i, puzzle := range truth.Puzzles() {
		if testing.Short() && i%8 > 0 {
			continue
		}
		p, us, limits := puzzle.Position, puzzle.Position.Turn(), Limits{Nodes: 1_000_000}
		opponent := newEngine(t, oneThread)
		var memory []byte
		for _, over := p.Winner(); !over; _, over = p.Winner() {
			if p.Turn() != us {
				cells := slices.Collect(p.Empty().Cells())
				move := hex.Cell(cells[random.IntN(len(cells))])
				if random.IntN(4) > 0 {
					move = opponent.Think(t.Context(), p, Limits{Nodes: 60}).Move
				}
				p = p.After(move)
				continue
			}
			options := oneThread
			if memory == nil {
				options.Search.HashMB = 32 // the hardest proofs outgrow a tiny table
			}
			e := newEngine(t, options)
			if err := e.Recall(memory, p.Size()); err != nil && memory != nil {
				t.Fatal(err)
			}
			a := e.Think(t.Context(), p, limits)
			if !a.Score.IsWin() {
				t.Fatalf("lost the proof of puzzle %d on\n%v", i, p)
			}
			p, memory, limits.Nodes = p.After(a.Move), e.Remember(), 3000
		}
		if winner, _ := p.Winner(); winner != us {
			t.Errorf("lost puzzle %d", i)
		}
	}
}

func TestLostSideBlocksAndFights(t *testing.T) {
	e := newEngine(t, oneThread)
	// Black wins whatever White does, but at once only at c5.
	p := after(5, "c1", "b5", "c2", "a1", "c3", "a2", "c4")
	if a := e.Think(t.Context(), p, Limits{Nodes: 1000}); p.Size().Name(a.Move) != "c5" {
		t.Errorf("White played %s", p.Size().Name(a.Move))
	}
	p = after(6, "c3")
	a := e.Think(t.Context(), p, Limits{Nodes: 100_000})
	work := func(cell hex.Cell) uint64 {
		return newEngine(t, oneThread).Solve(t.Context(), p.After(cell), bitboard.Set128{}, nil).Nodes
	}
	harder := 0
	for cell := range p.Empty().Cells() {
		if work(hex.Cell(cell)) > work(a.Move) {
			harder++
		}
	}
	if !a.Score.IsLoss() || harder > 3 {
		t.Errorf("%+v, but %d moves are harder to answer", a, harder)
	}
}

func TestOneThreadWithANodeLimitIsReproducible(t *testing.T) {
	think := func() Analysis {
		return newEngine(t, oneThread).Think(t.Context(), after(11, "c2", "f6", "d7", "e7", "c9", "d9"), Limits{Nodes: 600})
	}
	if a, b := think(), think(); a.Nodes != b.Nodes || a.Score != b.Score || !slices.Equal(a.PV, b.PV) {
		t.Errorf("%+v, then %+v", a, b)
	}
}

func TestBookWinsOn7x7WithoutTheCentre(t *testing.T) {
	start, e := after(7), newEngine(t, Options{})
	first := e.Think(t.Context(), start, Limits{Depth: 1, Banned: bitboard.Cell128(int(start.Size().Centre()))})
	if first.Source != "book" || first.Move == start.Size().Centre() || !e.Solve(t.Context(), start.After(first.Move), bitboard.Set128{}, nil).Score.IsLoss() {
		t.Fatalf("the first move is %+v", first)
	}
	answers := 0
	for reply := range start.After(first.Move).Empty().Cells() {
		p := start.After(first.Move).After(hex.Cell(reply))
		if move, found := book.Move(p, p.Empty()); found {
			if answers++; !e.Solve(t.Context(), p.After(move), bitboard.Set128{}, nil).Score.IsLoss() {
				t.Errorf("the book's %v loses on\n%v", move, p)
			}
		}
	}
	if answers == 0 {
		t.Error("the book has no answers")
	}
}

// The file is from the first release; users' files of that version must go on loading.
func TestVersion1MemoryLoads(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.state")
	if err != nil {
		t.Fatal(err)
	}
	e, p := newEngine(t, oneThread), after(7, "e2", "d4")
	if err := e.Recall(data, p.Size()); err != nil || e.expectedFrom != p {
		t.Fatalf("%v, from\n%v", err, e.expectedFrom)
	}
	if a := e.Solve(t.Context(), p.After(e.expected[0]), bitboard.Set128{}, nil); !a.Score.IsLoss() || a.Nodes > 0 {
		t.Errorf("the stored proof was not used: %+v", a)
	}
}

func TestDamagedMemoryIsRefused(t *testing.T) {
	e, p := newEngine(t, oneThread), after(11, "c2", "f6")
	e.Think(t.Context(), p, Limits{Nodes: 200})
	good, random := e.Remember(), rand.New(rand.NewPCG(3, 3))
	if err := e.Recall(good, p.Size()); err != nil || e.Recall(good, hex.Square(9)) == nil {
		t.Fatalf("the good memory gave %v, or fits 9x9", err)
	}
	for range 200 {
		flipped := bytes.Clone(good)
		flipped[random.IntN(len(good))] ^= 1 << random.IntN(8)
		if e.Recall(flipped, p.Size()) == nil || e.Recall(good[:random.IntN(len(good))], p.Size()) == nil {
			t.Fatal("damage went unnoticed")
		}
	}
}

func TestVersion1EvaluationsReachTheCache(t *testing.T) {
	data, err := os.ReadFile("../../cmd/testdata/releases/0.1.0/searched.state")
	if os.IsNotExist(err) {
		t.Skip("needs the source tree")
	}
	e, fresh := newEngine(t, oneThread), newEngine(t, oneThread)
	if err := e.Recall(data, hex.Square(int(data[12]))); err != nil {
		t.Fatal(err)
	}
	next := e.root
	next.Play(int(e.expected[0]))
	var got eval.Entry
	want, first := fresh.solver.Threads[0].Evaluator.Evaluate(&next), [2][1]uint8{}
	if !e.cache.Get(next.Key(), &got) || e.alphaBeta.Export(next.Key()) == 0 {
		t.Fatal("the position after the move is not known")
	}
	got.Rank(first[0][:], next.Empty)
	want.Rank(first[1][:], next.Empty)
	if math.Abs(float64(got.ValueLogit-want.ValueLogit)) > 0.01 || first[0] != first[1] {
		t.Errorf("%+v\nin place of\n%+v", got, want)
	}
}
