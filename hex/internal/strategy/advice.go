package strategy

import (
	"math/bits"

	"bitply/hex/internal/core/side11"
	"bitply/hex/rules"
)

// Advice is what a strategy says of a position.
type Advice struct {
	// Won says that the claims prove Black's win. If Black is to move, either each of Moves
	// wins, or Confined has one zone, which the solver soon wins.
	Won   bool
	Moves rules.Cells
	// Confined holds the position as it stands in each leaf that play may have passed
	// through. A win for Black in any of them is a win here, by the same move.
	Confined []Zone
}

// Advise looks a position up, and its half turn.
func (s Strategy) Advise(p rules.Position) Advice {
	if p.Size() != s.Size {
		return Advice{}
	}
	z := ZoneOf(p)
	a := s.advise(z, p.Turn())
	if a.Won {
		return a
	}
	turned := s.advise(Zone{s.turned(z.Stones), s.turned(z.Cells)}, p.Turn())
	turned.Moves = side11.Unpack(s.turned(side11.Pack(turned.Moves)))
	for i, z := range turned.Confined {
		turned.Confined[i] = Zone{s.turned(z.Stones), s.turned(z.Cells)}
	}
	if !turned.Won {
		turned.Confined = append(turned.Confined, a.Confined...)
	}
	return turned
}

// A half turn reverses the order of the cells.
func (s Strategy) turned(cells set) set {
	reversed := set{Lo: bits.Reverse64(cells.Hi), Hi: bits.Reverse64(cells.Lo)}
	for spare := 128 - 1 - side11.At(s.Size.Width()-1, s.Size.Height()-1); spare > 0; spare -= 64 {
		reversed = earlier(reversed, uint(min(spare, 64)))
	}
	return reversed
}

func (s Strategy) advise(z Zone, turn rules.Player) (a Advice) {
	var best Claim // the smallest zone leaves White the least
	var passed []Zone
	for c := range s.Claims() {
		missing := c.Stones.And(z.Cells)
		switch {
		case !missing.Rest().Empty() || a.Won && c.Cells.Count() >= best.Cells.Count():
		case turn == rules.White:
			if !c.Leaf && z.Within(s.Size, c.Zone) {
				return Advice{Won: true}
			}
		case !c.Leaf:
			if moves := z.Reaching(s.Size, c.Zone); !moves.Empty() {
				a, best = Advice{Won: true, Moves: side11.Unpack(moves)}, c
			}
		case !missing.Empty():
		case z.Within(s.Size, c.Zone):
			a, best = Advice{Won: true}, c
		case z.Stones.Meets(c.Cells):
			passed = append(passed, c.Zone)
		}
	}
	if a.Won && best.Leaf {
		// Dead intruders are black now, as is any stone that Black has had to spare.
		taken := best.Cells.AndNot(z.Cells)
		a.Confined = []Zone{{best.Stones.Or(taken), best.Cells.AndNot(taken)}}
	}
	for i := 0; !a.Won && i < len(passed); i++ {
		// Since the leaf, Black has made every move inside it, and White no more.
		leaf := passed[i]
		moves := leaf.Cells.And(z.Stones).Count()
		if grids[s.Size.Width()].survivors(z, leaf, set{}).Count() > moves {
			continue
		}
		if now := z.confined(s.Size, leaf, z.Stones); leaf.All().AndNot(now.All()).Count() <= moves {
			a.Confined = append(a.Confined, now)
		}
	}
	return a
}
