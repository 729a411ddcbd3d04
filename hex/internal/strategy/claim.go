// Package strategy holds the top of a proof that Black wins 9x9 without the centre.
//
// The proof is a set of claims, each that Black wins in a relevance zone. They rest on
// three facts alone: a stone never hurts its owner, a dead stone may change colour, and
// every move fills a cell. So claims that answer each other's replies are all true, by
// induction on the empty cells, if their leaves are.
package strategy

import (
	"bitply/bitboard"
	"bitply/hex/internal/core/side11"
	"bitply/hex/rules"
)

type set = bitboard.Set128

// Zone is a position in which Black has Stones, Cells are empty, and White has the rest.
type Zone struct{ Stones, Cells set }

// Claim says that Black wins a zone. In a leaf Black is to move, and the solver soon finds
// the win. In any other White is, and claims answer every move.
type Claim struct {
	Zone
	Leaf bool
}

// ZoneOf returns a position as it stands.
func ZoneOf(p rules.Position) Zone {
	return Zone{side11.Pack(p.Stones(rules.Black)), side11.Pack(p.Empty())}
}

// Position is the inverse of ZoneOf.
func (z Zone) Position(size rules.Size, turn rules.Player) rules.Position {
	p := rules.NewPosition(size).WithTurn(turn)
	for cell := range side11.Cells(size).AndNot(z.Cells).Cells() {
		if z.Stones.Has(cell) {
			p = p.With(rules.Black, side11.Cell(cell))
		} else {
			p = p.With(rules.White, side11.Cell(cell))
		}
	}
	return p
}

// All returns the cells that are not White's.
func (z Zone) All() set { return z.Stones.Or(z.Cells) }

// Black returns the zone with a black stone on a cell.
func (z Zone) Black(cell int) Zone { return Zone{z.Stones.With(cell), z.Cells.Without(cell)} }

// White returns the zone with a white stone on an empty cell.
func (z Zone) White(cell int) Zone { return Zone{z.Stones, z.Cells.Without(cell)} }

// Dominates reports whether every cell is at least as good for Black as in another zone.
func (z Zone) Dominates(other Zone) bool {
	return other.Stones.Within(z.Stones) && other.Cells.Within(z.All())
}

// mostIntruders bounds the white stones in a claim's zone that are looked at.
const mostIntruders = 12

// confined gives White every cell outside a claim's zone, but for some black stones, and
// Black every dead stone inside it. Whatever Black wins there, Black wins here.
func (z Zone) confined(size rules.Size, claim Zone, spared set) Zone {
	inside := claim.All()
	z = Zone{z.Stones.And(inside.Or(spared)), z.Cells.And(inside)}
	g := &grids[size.Width()]
	dead, stale := g.dead(z), set{}
	for before := (Zone{}); z != before; {
		before = z
		// One at a time, since a stone that changes colour can revive its neighbour.
		for rest := inside.AndNot(z.All()); rest.Meets(dead.Or(stale)); rest = rest.Rest() {
			cell := rest.First()
			if stale.Has(cell) {
				dead, stale = g.dead(z), set{}
			}
			if dead.Has(cell) {
				z, stale = z.Black(cell), stale.Or(side11.Neighbours[cell])
			}
		}
	}
	return z
}

// Within reports whether a claim about another zone holds here, with the same side to move.
// A stone of either colour outside that zone may be what kills an intruder.
func (z Zone) Within(size rules.Size, claim Zone) bool {
	if claim.Stones.Meets(z.Cells) || claim.All().AndNot(z.All()).Count() > mostIntruders || !grids[size.Width()].survivors(z, claim, set{}).Empty() {
		return false
	}
	return z.confined(size, claim, z.Stones).Dominates(claim) || z.confined(size, claim, set{}).Dominates(claim)
}

// Reaching returns Black's moves that lead to within a claim's zone.
func (z Zone) Reaching(size rules.Size, claim Zone) (moves set) {
	missing, intruders := claim.Stones.And(z.Cells), claim.All().AndNot(z.All())
	switch {
	case !missing.Rest().Empty() || intruders.Count() > mostIntruders:
		return moves
	case missing.Empty() && z.Within(size, claim):
		return z.Cells.And(claim.Cells)
	case missing.Empty():
		missing = intruders.HexGrow().And(z.Cells)
	}
	if !grids[size.Width()].survivors(z, claim, missing).Empty() {
		return moves
	}
	for cell := range missing.Cells() {
		if z.Black(cell).Within(size, claim) {
			moves = moves.With(cell)
		}
	}
	return moves
}
