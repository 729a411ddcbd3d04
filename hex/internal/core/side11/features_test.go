package side11

import (
	"math/rand/v2"
	"testing"

	"bitply/hex/internal/book"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

func gridOf(p rules.Position) *Input {
	g, b := new(Input), Unfilled(p)
	g.Set(&b, set{})
	return g
}

// The trainer turns samples round by swapping each pair of Nearness planes.
func TestHalfTurnSwapsTheEdges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		p := truth.LatePosition(random, 1+random.IntN(100))
		turned := rules.NewPosition(p.Size()).WithTurn(p.Turn())
		for player := range rules.Player(2) {
			for cell := range p.Stones(player).All() {
				turned = turned.With(player, book.Opposite(p.Size(), cell))
			}
		}
		a, b := gridOf(p), gridOf(turned)
		for cell := range Cells(p.Size()).Cells() {
			want := a.Cells[a.Place(cell)]
			n := want[neural.Nearness:]
			n[0], n[1], n[2], n[3] = n[1], n[0], n[3], n[2]
			if got := b.Cells[b.Place(Number(book.Opposite(p.Size(), Cell(cell))))]; got != want {
				t.Fatalf("cell %v has %v, not %v, on\n%v", Cell(cell), got, want, p)
			}
		}
	}
}

func TestWinsInOneHaveNoSlackOnTheShortestPath(t *testing.T) {
	random, wins := rand.New(rand.NewPCG(2, 2)), 0
	for range 500 {
		p := truth.LatePosition(random, 8)
		if p.Empty().Empty() {
			continue
		}
		p = p.With(p.Turn(), p.Empty().First())
		if _, over := p.Winner(); over {
			continue
		}
		g, winning := gridOf(p), Pack(p.WinningCells(p.Turn()))
		wins += winning.Count()
		for cell := range Pack(p.Empty()).Cells() {
			if at := g.Cells[g.Place(cell)]; (at[neural.OneSlack] == neural.Full && at[neural.OneLength] == length[2]) != winning.Has(cell) {
				t.Fatalf("cell %v has %v for %v on\n%v", Cell(cell), at, p.Turn(), p)
			}
		}
	}
	if wins < 50 {
		t.Errorf("only %d wins were tested", wins)
	}
}

func BenchmarkSet(b *testing.B) {
	p := rules.NewPosition(rules.Square(11))
	for _, cell := range rand.New(rand.NewPCG(3, 3)).Perm(121)[:24] {
		p = p.After(Cell(cell))
	}
	position, g := New(p), new(Input)
	for b.Loop() {
		g.Set(&position, set{})
	}
}

func TestColoursAreAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 100 {
		p := truth.LatePosition(random, 5+random.IntN(116))
		size, _ := rules.NewSize(p.Size().Height(), p.Size().Width())
		mirrored := rules.NewPosition(size).WithTurn(p.Turn().Other())
		for player := range rules.Player(2) {
			for cell := range p.Stones(player).All() {
				x, y := cell.XY()
				mirrored = mirrored.With(player.Other(), rules.CellAt(y, x))
			}
		}
		if gridOf(p).Grid != gridOf(mirrored).Grid {
			t.Fatalf("the colours differ on\n%v", p)
		}
	}
}
