package rules_test

import (
	"math/rand/v2"
	"testing"

	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

func TestWinsAgreeWithArraysOnEverySize(t *testing.T) {
	var wins, winningCells int
	for a := range truth.EverySize(rand.New(rand.NewPCG(1, 1)), rules.MaxSide, 4) {
		p := a.Position()
		for player := range rules.Player(2) {
			colour := truth.MarkOf(player)
			joined := a.Joined(colour)
			if p.Joined(player) != joined {
				t.Fatalf("%v's edges should be joined: %v, on\n%v", player, joined, p)
			} else if joined {
				wins++
			}
			if _, over := p.Winner(); over || p.Empty().Count() > 40 {
				continue
			}
			var want rules.Cells
			for at := range a.Points() {
				if next := *a; a.Get(at) == truth.Empty {
					if next.At[at.X][at.Y] = colour; next.Joined(colour) {
						want = want.With(at.Cell())
					}
				}
			}
			if winningCells += want.Count(); p.WinningCells(player) != want {
				t.Fatalf("%v's winning cells are wrong on\n%v", player, p)
			}
		}
	}
	if min(wins, winningCells) < 200 {
		t.Errorf("only %d wins and %d winning cells were tested", wins, winningCells)
	}
}

func TestEveryCellHasANameOfItsOwn(t *testing.T) {
	for a := range truth.EverySize(rand.New(rand.NewPCG(1, 1)), rules.MaxSide, 1) {
		size, count := a.Position().Size(), 0
		for cell := range size.Cells().All() {
			if again, err := size.ParseName(size.Name(cell)); err != nil || again != cell || cell != rules.CellAt(count%a.Width, count/a.Width) {
				t.Fatalf("%v: cell %d, %v, comes back as %v: %v", size, count, cell, again, err)
			}
			count++
		}
		if count != a.Width*a.Height || size.Contains(rules.CellAt(a.Width, 0)) || size.Contains(rules.CellAt(0, a.Height)) {
			t.Errorf("%v has %d cells, or one beyond its edge", size, count)
		}
	}
	if none := (rules.Cells{}).With(rules.NoCell); !none.Empty() || none.First() != rules.NoCell {
		t.Error("a set holds NoCell")
	}
}

func TestSizesAreReadOrRefusedWithTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"19": "19x19", "9X7": "9x7",
		"20":  "a 20x20 board is not supported: width and height go from 1 to 19",
		"7x0": "a 7x0 board is not supported: width and height go from 1 to 19",
		"big": `"big" is not a board size, such as 13 or 9x7`,
	} {
		size, err := rules.ParseSize(text)
		if got := size.String(); err == nil && got != want || err != nil && err.Error() != want {
			t.Errorf("%s gave %v and %v", text, size, err)
		}
	}
}

func TestNamesMirrorTheTournamentsColumns(t *testing.T) {
	size := rules.Square(7)
	if cell, err := size.ParseName("E2"); err != nil || cell.String() != "3 2" || size.Name(cell) != "e2" {
		t.Errorf("e2 is %v, %v", cell, err)
	}
	for _, name := range []string{"", "e", "h1", "a0", "a8", "a-1", "11", "a1x", "é1"} {
		if _, err := size.ParseName(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}
