package side11

import (
	"math/rand/v2"
	"testing"

	"bitply/hex/internal/core"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

func TestKnownShapes(t *testing.T) {
	ringOf := func(marks string) (r core.Ring) {
		for side, mark := range marks {
			if mark != '.' {
				r |= core.RingOf(rules.Player(mark-'1'), side)
			}
		}
		return r
	}
	for marks, dead := range map[string]bool{"1111..": true, "111.2.": true, "11.22.": true, "111...": false, "1.1.1.": false, "112122": false} {
		if ringOf(marks).Pattern().Dead != dead {
			t.Errorf("%s: dead is not %v", marks, dead)
		}
	}
	b := New(rules.NewPosition(rules.Square(7)).After(rules.CellAt(3, 1)))
	if want := only(At(2, 0)).With(At(3, 0)).With(At(3, 1)); b.Stones[rules.Black] != want {
		t.Errorf("a stone on the second row captures\n%v", b.Position())
	}
}

func TestInferiorCellsAgreeWithBruteForce(t *testing.T) {
	random, filled, pruned := rand.New(rand.NewPCG(1, 1)), 0, 0
	for range 1500 {
		p, brute := truth.LatePosition(random, 9), truth.Brute{}
		b := New(p)
		filled += p.Empty().Count() - b.Empty.Count()
		for turn := range rules.Player(2) {
			if brute.MoverWins(p.WithTurn(turn)) != brute.MoverWins(b.Position().WithTurn(turn)) {
				t.Fatalf("with %v to move, fill-in changes the winner of\n%v", turn, p)
			}
		}
		if _, over := b.Position().Winner(); over != b.Empty.Empty() {
			t.Fatalf("a won board is not full:\n%v", p)
		}
		wins := func(cell int) bool { return !brute.MoverWins(b.Position().After(Cell(cell))) }
		keepsWin := b.Empty.Empty() || !brute.MoverWins(p)
		for cell := range b.Empty.Cells() {
			next := b
			next.Play(cell)
			if again := Unfilled(next.Position()); brute.MoverWins(next.Position()) == wins(cell) || again.Key() != next.Key() {
				t.Fatalf("Play(%v) is wrong on\n%v", Cell(cell), b.Position())
			}
			for worse := range next.Dominated(&b).Without(cell).Cells() {
				if pruned++; wins(worse) && !wins(cell) {
					t.Fatalf("%v does not dominate %v on\n%v", Cell(cell), Cell(worse), b.Position())
				}
			}
			keepsWin = keepsWin || wins(cell) && !b.Vulnerable().Has(cell)
		}
		if pruned += b.Vulnerable().Count(); !keepsWin {
			t.Fatalf("every winning move is vulnerable on\n%v", b.Position())
		}
	}
	if filled < 500 || pruned < 500 {
		t.Errorf("only %d filled cells and %d pruned moves were tested", filled, pruned)
	}
}

func BenchmarkPlayWithFillIn(b *testing.B) {
	start := New(truth.Puzzles()[len(truth.Puzzles())-1].Position)
	for cells := start.Empty; b.Loop(); cells = cells.Rest() {
		if cells.Empty() {
			cells = start.Empty
		}
		next := start
		next.Play(cells.First())
	}
}
