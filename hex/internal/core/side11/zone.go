package side11

import (
	"bitply/hex/rules"
)

// zone is a relevance zone: a full connection that the solver has proved, cut down to its
// empty cells. Of the winner's stones it keeps only which cells they join, so it holds
// wherever any stones, or other connections, join the same cells.
type zone struct {
	cells  set
	size   rules.Size
	winner rules.Player
	// joins[:count] holds the cells beside each group. The first two are the ends.
	joins [12]set
	count int
	edges [2]int // which edge each end is, or noEdge
}

const noEdge = -1

// end is an edge with the stones that touch it, or a group.
type end struct {
	edge         int
	line, stones set
}

func (e *end) touching() set { return e.stones.HexGrow().Or(e.line) }

// zonesOf returns the zones of a proof in which the loser is to move.
func zonesOf(p *Proof, zones []zone) []zone {
	first, last := Edges(p.Size, rules.Player(p.Winner))
	ends := [2]end{{0, first, first.HexFlood(p.Stones)}, {1, last, last.HexFlood(p.Stones)}}
	if p.Cells.Empty() || ends[0].stones.Meets(last) {
		return zones
	}
	return p.decompose(p.Cells.Or(p.Stones).AndNot(ends[0].stones).AndNot(ends[1].stones), ends, zones)
}

// decompose cuts the connection through a region at each group that all its paths cross.
// Each part must hold by itself, so it need not be proved again when another part changes.
func (p *Proof) decompose(region set, ends [2]end, zones []zone) []zone {
	from, to := ends[0].touching(), ends[1].touching()
	for stones := region.And(p.Stones); !stones.Empty(); {
		cut := end{edge: noEdge, stones: only(stones.First()).HexFlood(stones)}
		stones = stones.AndNot(cut.stones)
		rest := region.AndNot(cut.stones)
		liberties := cut.touching().And(rest)
		if liberties.Count() < 4 { // it needs two on each side
			continue
		}
		if near := floodBeside(from, rest, liberties); !near.Meets(to) {
			zones = p.decompose(near, [2]end{ends[0], cut}, zones)
			return p.decompose(floodBeside(to, rest, liberties), [2]end{cut, ends[1]}, zones)
		}
	}
	if z, fits := p.zone(region.And(p.Cells), ends); fits {
		zones = append(zones, z)
	}
	return zones
}

// floodBeside floods a region, but never steps between two liberties of one group: such a
// path might as well cross the group.
func floodBeside(from, region, liberties set) set {
	inner := region.AndNot(liberties)
	for reached := from.And(region); ; {
		next := reached.HexGrow().HexFlood(inner).HexGrow().And(region).Or(reached)
		if next == reached {
			return reached
		}
		reached = next
	}
}

func (p *Proof) zone(cells set, ends [2]end) (z zone, fits bool) {
	z = zone{cells: cells, size: p.Size, winner: rules.Player(p.Winner), count: len(ends)}
	stones := p.Stones
	for i, e := range ends {
		z.edges[i], z.joins[i], stones = e.edge, e.touching().And(cells).AndNot(e.line), stones.AndNot(e.stones)
	}
	for !stones.Empty() {
		group := only(stones.First()).HexFlood(stones)
		stones = stones.AndNot(group)
		joined := group.HexGrow().And(cells)
		if count := joined.Count(); count < 2 || count == 2 && Neighbours[joined.First()&cellMask].Meets(joined) {
			continue
		}
		if z.count == len(z.joins) {
			return z, false
		}
		z.joins[z.count] = joined
		z.count++
	}
	return z, true
}
