package side11

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

func TestShiftsAgreeWithArraysOnEverySize(t *testing.T) {
	for a := range truth.EverySize(rand.New(rand.NewPCG(1, 1)), maxSide, 2) {
		b := Unfilled(a.Position())
		stones := b.Stones[rules.Black]
		once, twice := stones.HexTouches()
		grown := stones.HexGrow()
		for p := range a.Points() {
			touching, cell := 0, Number(p.Cell())
			for _, beside := range p.Around() {
				if a.Inside(beside) && a.Get(beside) == truth.Black {
					touching++
				}
			}
			if once.Has(cell) != (touching >= 1) || twice.Has(cell) != (touching >= 2) || grown.Has(cell) != (touching >= 1 || a.Get(p) == truth.Black) {
				t.Fatalf("%v touches %d black stones on\n%v", p, touching, a.Position())
			}
		}
		for player := range rules.Player(2) {
			if first, last := Edges(b.Size, player); first.HexJoins(last, b.Stones[player]) != a.Joined(truth.MarkOf(player)) {
				t.Fatalf("%v's win is misjudged on\n%v", player, a.Position())
			}
		}
	}
}

func TestFillInAgreesWithArraysOnEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var filled, vulnerable, won int
	for a := range truth.EverySize(random, maxSide, 2) {
		start := a.Position()
		b := New(start)
		a.FillIn(slices.Collect(a.Points()))
		filled += start.Empty().Count() - b.Empty.Count()
		for range 6 {
			p := a.Position().WithTurn(b.Turn)
			if again := Unfilled(p); b.Position() != p || b.Key() != again.Key() {
				t.Fatalf("from\n%vfill-in gives\n%vand not\n%v", start, b.Position(), p)
			}
			if winner, over := b.Winner(); over != (a.Joined(truth.Black) || a.Joined(truth.White)) || over && !a.Joined(truth.MarkOf(winner)) {
				t.Fatalf("the winner is misjudged on\n%v", p)
			} else if over {
				won++
				break
			}
			var open []truth.Point
			var want set
			for at := range a.Points() {
				if a.Get(at) != truth.Empty {
					continue
				}
				open = append(open, at)
				for _, reply := range at.Around() {
					if a.Kills(truth.MarkOf(b.Turn.Other()), reply, at) {
						want = want.With(Number(at.Cell()))
					}
				}
			}
			if vulnerable += want.Count(); want != b.Empty && b.Vulnerable() != want {
				t.Fatalf("%v's vulnerable moves are wrong on\n%v", b.Turn, p)
			}
			move := open[random.IntN(len(open))]
			around := move.Around()
			a.At[move.X][move.Y] = truth.MarkOf(b.Turn)
			a.FillIn(around[:])
			b.Play(Number(move.Cell()))
		}
	}
	if min(filled, vulnerable, 10*won) < 1000 {
		t.Errorf("only %d filled cells, %d vulnerable ones and %d wins were tested", filled, vulnerable, won)
	}
}

func TestEveryStoneHasAKeyOfItsOwn(t *testing.T) {
	seen := map[uint64]bool{}
	for player := range rules.Player(2) {
		for cell := range top[maxSide].Cells() {
			seen[stoneKeys[player][cell]] = true
		}
	}
	if len(seen) != 2*maxSide*maxSide {
		t.Errorf("%d keys", len(seen))
	}
}
