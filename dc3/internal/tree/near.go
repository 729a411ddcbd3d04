package tree

import (
	"bitply/bitboard"
	"bitply/dc3"
	"bitply/search"
)

// Near returns the exact result of a live position if it ends within plies, and
// otherwise a draw. It ignores repetition, and suits only a few plies: it has
// no table and no set-up cost.
func Near(p dc3.Position, plies int) search.Score {
	t := Naive.tables[p.Board()]()
	var own, other shape
	t.measure(&own, p.Pieces(p.Turn()))
	t.measure(&other, p.Pieces(p.Turn().Other()))
	for n := 0; n <= plies; n++ {
		switch {
		case !t.endsWithin(&own, &other, n):
		case n%2 == 1:
			return search.Win(n)
		default:
			return search.Loss(n)
		}
	}
	return search.Draw
}

// endsWithin reports whether the mover wins within an odd number of plies, or
// loses within an even number.
func (t *tables) endsWithin(own, other *shape, plies int) bool {
	attacking := plies%2 == 1
	free := t.free(own, other)
	switch {
	case own.wins&free != 0:
		return attacking
	case own.around&free == 0:
		return !attacking
	case plies == 0, plies == 1 && (other.around&free).Rest() != 0:
		return false // one move takes at most one square from the opponent
	}
	from, to := safeMoves(own, other, free)
	var moved shape
	for ; from != 0; from = from.Rest() {
		square := from.First() & 63
		for targets := t.squares[square] & to; targets != 0; targets = targets.Rest() {
			t.measure(&moved, own.pieces^bitboard.Cell64(square)^targets&-targets)
			if t.endsWithin(other, &moved, plies-1) == attacking {
				return attacking
			}
		}
	}
	return !attacking
}
