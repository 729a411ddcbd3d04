package board

import (
	"testing"

	"bitply/hex"
)

// After a pass or a forfeited move, the same stones come with the other side to move.
func TestKeyTellsTurnsColoursAndSizesApart(t *testing.T) {
	seen := map[uint64]hex.Position{}
	for _, side := range []int{5, 7} {
		empty := hex.NewPosition(hex.Square(side))
		for _, stones := range []hex.Position{empty, empty.With(hex.Black, hex.CellAt(2, 2)), empty.With(hex.White, hex.CellAt(2, 2))} {
			for turn := range hex.Player(2) {
				p := stones.WithTurn(turn)
				b := New(p)
				if other, found := seen[b.Key()]; found {
					t.Errorf("one key for %v to move on\n%vand %v on\n%v", p.Turn(), p, other.Turn(), other)
				}
				seen[b.Key()] = p
			}
		}
	}
}
