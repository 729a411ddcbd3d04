package tree

import (
	"bitply/bitboard"
	"bitply/hex"
)

// The two-distance of an empty cell from an edge is one more than that of its
// second-nearest neighbour: the opponent is assumed to take the nearest. A
// bridge has two ways through, so it costs no more than a solid link. Cells
// that touch the same group of the player's stones count as neighbours.

// unreached stands for a cell with no second way to the edge.
const unreached = 30

var neighbours = func() (sets [128]bitboard.Set128) {
	for cell := range hex.MaxSide * hex.MaxSide {
		sets[cell] = bitboard.HexGrow(bitboard.Cell128(cell)).Without(cell)
	}
	return sets
}()

// potentials is one player's view of the board.
type potentials struct {
	// cell is the sum of the two-distances from both edges.
	cell [128]uint8
	// least is the lowest sum, and ties the number of cells that have it.
	least, ties int
	// wins holds the cells that join both edges at once.
	wins bitboard.Set128
}

func (p *potentials) measure(stones, empty bitboard.Set128, edges *[2]bitboard.Set128) {
	adjacent := neighbours
	beside := *edges
	for rest := stones; !rest.Empty(); {
		group := bitboard.HexFlood(bitboard.Cell128(rest.First()), stones)
		rest = rest.AndNot(group)
		liberties := bitboard.HexGrow(group).And(empty)
		for i, edge := range edges {
			if group.Meets(edge) {
				beside[i] = beside[i].Or(liberties)
			}
		}
		for cell := range liberties.Cells() {
			adjacent[cell&127] = adjacent[cell&127].Or(liberties)
		}
	}
	p.wins = beside[0].And(beside[1]).And(empty)

	for i := range p.cell {
		p.cell[i] = 2 * unreached
	}
	for _, first := range beside {
		p.spread(first.And(empty), empty, &adjacent)
	}
	p.least, p.ties = 2*unreached+1, 0
	for cell := range empty.Cells() {
		if sum := int(p.cell[cell&127]); sum < p.least {
			p.least, p.ties = sum, 1
		} else if sum == p.least {
			p.ties++
		}
	}
}

// spread adds each cell's two-distance from the layer beside one edge.
func (p *potentials) spread(layer, empty bitboard.Set128, adjacent *[128]bitboard.Set128) {
	var once, twice bitboard.Set128 // cells beside one reached cell, and two
	for distance := uint8(1); !layer.Empty() && distance < unreached; distance++ {
		empty = empty.AndNot(layer)
		for cell := range layer.Cells() {
			p.cell[cell&127] -= unreached - distance
			around := adjacent[cell&127]
			twice = twice.Or(once.And(around))
			once = once.Or(around)
		}
		layer = twice.And(empty)
	}
}
