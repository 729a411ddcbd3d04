package strategy

import (
	"bitply/hex/internal/core"
	"bitply/hex/internal/core/side11"
	"bitply/hex/rules"
)

// grid is a board's cells and edges, for finding all its dead cells at once. A lookup
// tests thousands of zones, which takes too long ring by ring.
type grid struct{ cells, top, bottom, left, right set }

// grids holds the square boards, by their side.
var grids = func() (all [core.NarrowSide + 1]grid) {
	for side := range all {
		g := &all[side]
		size, _ := rules.NewSize(side, side)
		g.cells = side11.Cells(size)
		g.top, g.bottom = side11.Edges(size, rules.Black)
		g.left, g.right = side11.Edges(size, rules.White)
	}
	return all
}()

// dead returns the cells round which the colours cannot alternate four times, however the
// zone is filled. Only such a ring has two runs for a stone to join.
func (g *grid) dead(z Zone) set { return g.deadAmong(z.All(), z.Stones) }

// survivors returns those of a claim's intruders that stay alive, whichever colour the
// others and some more stones take. It spares most claims the full test.
func (g *grid) survivors(z, claim Zone, either set) set {
	intruders := claim.All().AndNot(z.All())
	return intruders.AndNot(g.deadAmong(z.All().And(claim.All()), z.Stones.Or(intruders).Or(either)))
}

func (g *grid) deadAmong(mayBeBlack, neverWhite set) set {
	var black, white [2][6]uint64
	g.neighbours(mayBeBlack, &black)
	g.neighbours(neverWhite, &white)
	return g.cells.AndNot(set{Lo: alternating(&black[0], &white[0]), Hi: alternating(&black[1], &white[1])})
}

// alternating is deadAmong's complement for one word. Each variable holds the cells whose
// neighbours so far can spell its name, in order.
func alternating(mayBeBlack, neverWhite *[6]uint64) (live uint64) {
	var b, bw, bwb, w, wb, wbw uint64
	for side, black := range mayBeBlack {
		white := ^neverWhite[side]
		live |= bwb&white | wbw&black
		bwb, wbw = bwb|bw&black, wbw|wb&white
		bw, wb = bw|b&white, wb|w&black
		b, w = b|black, w|white
	}
	return live
}

// neighbours finds, by word and by side from the east, the cells that have one of s or
// Black's edge there.
func (g *grid) neighbours(s set, words *[2][6]uint64) {
	put := func(side int, cells set) { words[0][side], words[1][side] = cells.Lo, cells.Hi }
	east, west := earlier(s, 1).AndNot(g.right), later(s, 1).AndNot(g.left)
	put(0, east)
	put(1, earlier(east, core.NarrowSide).Or(g.bottom))
	put(2, earlier(s, core.NarrowSide).Or(g.bottom))
	put(3, west)
	put(4, later(west, core.NarrowSide).Or(g.top))
	put(5, later(s, core.NarrowSide).Or(g.top))
}

func earlier(s set, n uint) set { return set{Lo: s.Lo>>n | s.Hi<<(64-n), Hi: s.Hi >> n} }
func later(s set, n uint) set   { return set{Lo: s.Lo << n, Hi: s.Hi<<n | s.Lo>>(64-n)} }
