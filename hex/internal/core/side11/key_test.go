package side11

import (
	"testing"

	"bitply/hex/rules"
)

// After a pass or a forfeited move, the same stones come with the other side to move.
func TestKeyTellsTurnsColoursAndSizesApart(t *testing.T) {
	seen := map[uint64]rules.Position{}
	for _, side := range []int{5, 7} {
		empty := rules.NewPosition(rules.Square(side))
		for _, stones := range []rules.Position{empty, empty.With(rules.Black, rules.CellAt(2, 2)), empty.With(rules.White, rules.CellAt(2, 2))} {
			for turn := range rules.Player(2) {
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
