package planes

import (
	"math/rand/v2"
	"testing"

	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/truth"
)

func gridOf(p hex.Position) *Grid {
	g, b := new(Grid), board.Unfilled(p)
	g.Set(&b, set{})
	return g
}

// The trainer turns samples round by swapping each pair of Nearness planes.
func TestHalfTurnSwapsTheEdges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		p := truth.LatePosition(random, 1+random.IntN(100))
		last := hex.CellAt(p.Size().Width()-1, p.Size().Height()-1)
		turned := hex.NewPosition(p.Size()).WithTurn(p.Turn())
		for player := range hex.Player(2) {
			for cell := range p.Stones(player).Cells() {
				turned = turned.With(player, last-hex.Cell(cell))
			}
		}
		a, b := gridOf(p), gridOf(turned)
		for cell := range p.Size().Cells().Cells() {
			want := a[Place(p.Turn(), cell)]
			n := want[Nearness:]
			n[0], n[1], n[2], n[3] = n[1], n[0], n[3], n[2]
			if got := b[Place(p.Turn(), int(last)-cell)]; got != want {
				t.Fatalf("cell %v has %v, not %v, on\n%v", hex.Cell(cell), got, want, p)
			}
		}
	}
}

func TestWinsInOneHaveNoSlackOnTheShortestPath(t *testing.T) {
	random, wins := rand.New(rand.NewPCG(2, 2)), 0
	for range 500 {
		p := truth.LatePosition(random, 8)
		p = p.With(p.Turn(), hex.Cell(p.Empty().First()%121))
		if _, over := p.Winner(); over {
			continue
		}
		g, winning := gridOf(p), p.WinningCells(p.Turn())
		wins += winning.Count()
		for cell := range p.Empty().Cells() {
			if at := g[Place(p.Turn(), cell)]; (at[OneSlack] == Full && at[OneLength] == length[2]) != winning.Has(cell) {
				t.Fatalf("cell %v has %v for %v on\n%v", hex.Cell(cell), at, p.Turn(), p)
			}
		}
	}
	if wins < 50 {
		t.Errorf("only %d wins were tested", wins)
	}
}

func BenchmarkSet(b *testing.B) {
	p := hex.NewPosition(hex.Square(11))
	for _, cell := range rand.New(rand.NewPCG(3, 3)).Perm(121)[:24] {
		p = p.After(hex.Cell(cell))
	}
	position, g := board.New(p), new(Grid)
	for b.Loop() {
		g.Set(&position, set{})
	}
}
