package engine

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex/rules"
	"bitply/search"
)

// forces reports by brute force whether a player reaches a goal, when both play only in some cells.
func forces(p rules.Position, player rules.Player, cells rules.Cells, goal func(rules.Position) bool, known map[rules.Position]bool) bool {
	if goal(p) || cells.Empty() {
		return goal(p)
	} else if result, found := known[p]; found {
		return result
	}
	moves := p.Turn() == player
	decides := func(c rules.Cell) bool { return forces(p.After(c), player, cells.Without(c), goal, known) == moves }
	known[p] = slices.ContainsFunc(slices.Collect(cells.All()), decides) == moves
	return known[p]
}

func TestExplanationsAreTrue(t *testing.T) {
	e, err := New(Options{Search: search.Options{Threads: 1, HashMB: 4}})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	const mostCells = 10
	random, proofs, links := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range 150 {
		p := rules.NewPosition(rules.Square(4 + random.IntN(2)))
		for range 3 + random.IntN(7) {
			empty := slices.Collect(p.Empty().All())
			p = p.After(empty[random.IntN(len(empty))])
		}
		if s := e.Proof(t.Context(), p, 0); !s.Proved {
			t.Fatalf("no proof of\n%v", p)
		} else if s.Cells.Count() <= mostCells {
			if proofs++; !forces(p, s.Winner, s.Cells, func(q rules.Position) bool { return q.Joined(s.Winner) }, map[rules.Position]bool{}) {
				t.Errorf("%v does not win in %v of\n%v", s.Winner, slices.Collect(s.Cells.All()), p)
			}
		}
		for player := range rules.Player(2) {
			for _, l := range Links(p, player) {
				var edge rules.Cells
				for c := range p.Size().Cells().All() {
					if x, y := c.XY(); [2]int{y, x}[player] == l.Edge*(p.Size().Width()-1) {
						edge = edge.With(c)
					}
				}
				joined := func(q rules.Position) bool { return l.Group.Bits().HexJoins(edge.Bits(), q.Stones(player).Bits()) }
				if l.Carrier.Count() > mostCells {
					continue
				} else if links++; !forces(p.WithTurn(player.Other()), player, l.Carrier, joined, map[rules.Position]bool{}) {
					t.Errorf("%v at %v can be cut from edge %d in\n%v", player, l.Group.First(), l.Edge, p)
				}
			}
		}
	}
	if proofs < 100 || links < 100 {
		t.Errorf("only %d proofs and %d links were checked", proofs, links)
	}
}
