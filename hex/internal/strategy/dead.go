package strategy

import "bitply/hex/internal/cellset"

// grid is a board's cells and edges, for finding all its dead cells at once. A lookup
// tests thousands of zones, which takes too long ring by ring.
type grid struct{ cells, top, bottom, left, right set }

// grids holds the square boards, by their side.
var grids = func() (all [cellset.MaxSide + 1]grid) {
	for side := range all {
		g := &all[side]
		g.cells = cellset.Board(side, side)
		g.top, g.bottom = cellset.Rows(side, side)
		g.left, g.right = cellset.Columns(side, side)
	}
	return all
}()

// dead returns the cells round which the colours cannot alternate four times, however the
// zone is filled. Only such a ring has two runs for a stone to join.
func (g *grid) dead(z Zone) set {
	// Each set holds the cells whose neighbours so far can spell its name, in order.
	var b, bw, bwb, w, wb, wbw, live set
	black, white := g.neighbours(z.All()), g.neighbours(z.Stones)
	for side, edge := range [...]set{{}, g.bottom, g.bottom, {}, g.top, g.top} {
		mayBlack, mayWhite := black[side].Or(edge), g.cells.AndNot(white[side].Or(edge))
		live = live.Or(bwb.And(mayWhite)).Or(wbw.And(mayBlack))
		bwb, wbw = bwb.Or(bw.And(mayBlack)), wbw.Or(wb.And(mayWhite))
		bw, wb = bw.Or(b.And(mayWhite)), wb.Or(w.And(mayBlack))
		b, w = b.Or(mayBlack), w.Or(mayWhite)
	}
	return g.cells.AndNot(live)
}

// neighbours returns the cells that have one of s on each side, clockwise from the east.
func (g *grid) neighbours(s set) [6]set {
	east, west := earlier(s, 1).AndNot(g.right), later(s, 1).AndNot(g.left)
	return [...]set{
		east, earlier(east, cellset.Stride), earlier(s, cellset.Stride),
		west, later(west, cellset.Stride), later(s, cellset.Stride),
	}
}

func earlier(s set, n uint) set { return set{Lo: s.Lo>>n | s.Hi<<(64-n), Hi: s.Hi >> n} }
func later(s set, n uint) set   { return set{Lo: s.Lo << n, Hi: s.Hi<<n | s.Lo>>(64-n)} }
