package engine

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex/analysis"
	"bitply/hex/internal/book"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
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

var (
	oneThread   = Options{Search: search.Options{Threads: 1}}
	withoutBook = Options{Search: oneThread.Search, NoBook: true}
)

func after(size int, names ...string) rules.Position {
	p := rules.NewPosition(rules.Square(size))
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
		limits := []analysis.Limits{{Nodes: 10_000}, {Depth: 60}, {Nodes: 10_000}}[i%3]
		if i%3 == 2 && p.Empty().Count() > 1 {
			limits.Banned = rules.Cells{}.With(slices.Collect(p.Empty().All())[random.IntN(p.Empty().Count())])
		}
		allowed := p.Empty().AndNot(limits.Banned)
		wins := slices.ContainsFunc(slices.Collect(allowed.All()), func(cell rules.Cell) bool { return !brute.MoverWins(p.After(cell)) })
		a, solved := e.Search(t.Context(), p, limits), e.Prove(t.Context(), p, analysis.Job{Banned: limits.Banned})
		if !allowed.Has(a.Move) || !solved.Score.Proved() || !a.Score.Proved() && limits.Banned.Empty() {
			t.Fatalf("%+v and %+v on\n%v", a, solved, p)
		}
		for _, a := range []analysis.Result{a, solved} {
			if a.Score.Proved() && a.Score.IsWin() != wins || a.Score.IsWin() && (!allowed.Has(a.Move) || brute.MoverWins(p.After(a.Move))) {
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
		p, us, limits := puzzle.Position, puzzle.Position.Turn(), analysis.Limits{Nodes: 1_000_000}
		opponent := newEngine(t, oneThread)
		var memory []byte
		for _, over := p.Winner(); !over; _, over = p.Winner() {
			if p.Turn() != us {
				cells := slices.Collect(p.Empty().All())
				move := cells[random.IntN(len(cells))]
				if random.IntN(4) > 0 {
					move = opponent.Search(t.Context(), p, analysis.Limits{Nodes: 60}).Move
				}
				p = p.After(move)
				continue
			}
			options := oneThread
			if memory == nil {
				options.Search.HashMB = 32 // the hardest proofs outgrow a tiny table
			}
			e := newEngine(t, options)
			if err := e.Restore(memory, p.Size()); err != nil && memory != nil {
				t.Fatal(err)
			}
			a := e.Search(t.Context(), p, limits)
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
	if a := e.Search(t.Context(), p, analysis.Limits{Nodes: 1000}); p.Size().Name(a.Move) != "c5" {
		t.Errorf("White played %s", p.Size().Name(a.Move))
	}
	p = after(6, "c3")
	a := e.Search(t.Context(), p, analysis.Limits{Nodes: 100_000})
	work := func(cell rules.Cell) uint64 {
		return newEngine(t, oneThread).Prove(t.Context(), p.After(cell), analysis.Job{}).Nodes
	}
	harder := 0
	for cell := range p.Empty().All() {
		if work(cell) > work(a.Move) {
			harder++
		}
	}
	if !a.Score.IsLoss() || harder > 3 {
		t.Errorf("%+v, but %d moves are harder to answer", a, harder)
	}
}

func TestOneThreadWithANodeLimitIsReproducible(t *testing.T) {
	think := func() analysis.Result {
		return newEngine(t, oneThread).Search(t.Context(), after(11, "c2", "f6", "d7", "e7", "c9", "d9"), analysis.Limits{Nodes: 600})
	}
	if a, b := think(), think(); a.Nodes != b.Nodes || a.Score != b.Score || !slices.Equal(a.PV, b.PV) {
		t.Errorf("%+v, then %+v", a, b)
	}
}

func TestBookWinsOn7x7WithoutTheCentre(t *testing.T) {
	start, e := after(7), newEngine(t, Options{})
	first := e.Search(t.Context(), start, analysis.Limits{Depth: 1, Banned: rules.Cells{}.With(start.Size().Centre())})
	if first.Source != "book" || !first.Score.IsWin() || first.Move == start.Size().Centre() || !e.Prove(t.Context(), start.After(first.Move), analysis.Job{}).Score.IsLoss() {
		t.Fatalf("the first move is %+v", first)
	}
	answers := 0
	for reply := range start.After(first.Move).Empty().All() {
		p := start.After(first.Move).After(reply)
		if move, score, found := book.Move(p, p.Empty(), 0); found {
			if answers++; !score.IsWin() || !e.Prove(t.Context(), p.After(move), analysis.Job{}).Score.IsLoss() {
				t.Errorf("the book's %v loses on\n%v", move, p)
			}
		}
	}
	if answers == 0 {
		t.Error("the book has no answers")
	}
}

func TestDamagedMemoryIsRefused(t *testing.T) {
	e, p := newEngine(t, oneThread), after(11, "c2", "f6")
	e.Search(t.Context(), p, analysis.Limits{Nodes: 200})
	good, random := e.Remember(), rand.New(rand.NewPCG(3, 3))
	if err := e.Restore(good, p.Size()); err != nil || e.Restore(good, rules.Square(9)) == nil {
		t.Fatalf("the good memory gave %v, or fits 9x9", err)
	}
	for range 200 {
		flipped := bytes.Clone(good)
		flipped[random.IntN(len(good))] ^= 1 << random.IntN(8)
		if e.Restore(flipped, p.Size()) == nil || e.Restore(good[:random.IntN(len(good))], p.Size()) == nil {
			t.Fatal("damage went unnoticed")
		}
	}
}
