package planes

import (
	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
)

// far is the distance of every cell that is not reached sooner.
const far = 16

type group struct{ stones, liberties set }

// routes holds what one player's paths can run through.
type routes struct {
	empty  set
	edges  [2]set
	count  int
	groups [48]group // 11x11 has room for 41
}

func (r *routes) set(b *board.Board, player hex.Player) {
	r.empty, r.edges = b.Empty, b.Size.Edges(player)
	for rest := b.Stones[player]; !rest.Empty(); r.count++ {
		stones := bitboard.HexFlood(bitboard.Cell128(rest.First()), rest)
		r.groups[r.count], rest = group{stones, bitboard.HexGrow(stones).And(b.Empty)}, rest.AndNot(stones)
	}
}

// touched returns the cells beside one reached cell, directly or through a group,
// with the stones of those groups.
func (r *routes) touched(reached set) (cells, stones set) {
	cells = bitboard.HexGrow(reached)
	for _, g := range r.groups[:r.count] {
		if g.liberties.Meets(reached) {
			cells, stones = cells.Or(g.liberties), stones.Or(g.stones)
		}
	}
	return cells, stones
}

// touchedTwice is touched for two reached cells, since the opponent blocks the better.
func (r *routes) touchedTwice(reached set) (cells, stones set) {
	once, cells := bitboard.HexTouches(reached)
	for _, g := range r.groups[:r.count] {
		switch met := g.liberties.And(reached); {
		case met.Empty():
		case met.Rest().Empty():
			cells = cells.Or(g.liberties.And(once).AndNot(board.Neighbours[met.First()&127]))
		default:
			cells, stones = cells.Or(g.liberties), stones.Or(g.stones)
		}
	}
	return cells, stones
}

// distances counts, for each edge, the empty cells from it to a cell, both included.
type distances struct {
	from     [2][128]uint8
	shortest uint8 // the least sum for an empty cell
}

var unreached = func() (all [128]uint8) {
	for cell := range all {
		all[cell] = far
	}
	return all
}()

func (r *routes) measure(spread func(reached set) (cells, stones set)) (d distances) {
	for side, edge := range r.edges {
		from := &d.from[side]
		*from = unreached
		cells, stones := edge, set{}
		for _, g := range r.groups[:r.count] {
			if g.stones.Meets(edge) {
				cells, stones = cells.Or(g.liberties), stones.Or(g.stones)
			}
		}
		var reached, joined set
		for steps := uint8(0); steps < far; steps++ {
			for cell := range stones.AndNot(joined).Cells() {
				from[cell&127] = steps
			}
			fresh := cells.And(r.empty).AndNot(reached)
			if fresh.Empty() {
				break
			}
			for cell := range fresh.Cells() {
				from[cell&127] = steps + 1
			}
			reached, joined = reached.Or(fresh), joined.Or(stones)
			cells, stones = spread(reached)
		}
	}
	d.shortest = 2 * far
	for cell := range r.empty.Cells() {
		d.shortest = min(d.shortest, d.from[0][cell&127]+d.from[1][cell&127])
	}
	return d
}

func (d *distances) slack(cell int, empty set) uint8 {
	a, b := d.from[0][cell], d.from[1][cell]
	if max(a, b) == far {
		return 0
	}
	if !empty.Has(cell) {
		a++ // an empty cell counts itself twice
	}
	return slack[max(a+b, d.shortest)-d.shortest]
}
