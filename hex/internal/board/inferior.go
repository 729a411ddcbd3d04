package board

import (
	"bitply/hex/internal/cellset"
	"bitply/hex/rules"
)

// Graph is the board as each player can use it: two empty cells are neighbours if they
// touch, or touch one group of that player's. It finds inferior moves that rings cannot.
type Graph struct {
	// A path through a cell goes on to two of its needs. A stone on it joins all of its reach.
	needs, reach [2][cellset.Capacity]cellset.Set
}

// These numbers are no cell's, and stand for the edges.
const firstEdge, lastEdge = cellset.Capacity - 2, cellset.Capacity - 1

// Set builds the graphs of a board that is not over.
func (g *Graph) Set(b *Board) {
	for player := range rules.Player(2) {
		needs, reach, stones := &g.needs[player], &g.reach[player], b.Stones[player]
		first, last := b.Edges(player)
		var touching [2]cellset.Set
		for i, edge := range [2]cellset.Set{first, last} {
			group := cellset.Flood(edge, stones)
			touching[i], stones = cellset.Grow(group).Or(edge).And(b.Empty), stones.AndNot(group)
		}
		for cell := range b.Empty.Cells() {
			needs[cell&cellset.Mask] = Neighbours[cell&cellset.Mask].And(b.Empty)
		}
		for !stones.Empty() {
			group := cellset.Flood(cellset.Of(stones.First()), stones)
			liberties := cellset.Grow(group).And(b.Empty)
			for cell := range liberties.Cells() {
				needs[cell&cellset.Mask] = needs[cell&cellset.Mask].Or(liberties.Without(cell))
			}
			stones = stones.AndNot(group)
		}
		for cell := range b.Empty.Cells() {
			reach[cell&cellset.Mask] = needs[cell&cellset.Mask].With(cell)
		}
		// No shortest path steps between two cells that touch the same edge.
		for i, cells := range touching {
			reach[firstEdge+i] = cells.With(firstEdge + i)
			for cell := range cells.Cells() {
				cell &= cellset.Mask
				needs[cell], reach[cell] = needs[cell].AndNot(cells).With(firstEdge+i), reach[cell].Or(reach[firstEdge+i])
			}
		}
	}
}

// Dominators returns those of some cells that either player would take as soon as this one:
// they can stand in for it in every path of one player's, and so in every cut of the other's.
func (g *Graph) Dominators(cell int, among cellset.Set) (cells cellset.Set) {
	for player := range g.needs {
		left := among.Without(cell)
		for rest := g.needs[player][cell&cellset.Mask]; !rest.Empty() && !left.Empty(); rest = rest.Rest() {
			left = left.And(g.reach[player][rest.First()&cellset.Mask])
		}
		cells = cells.Or(left)
	}
	return cells
}

// Killers returns the cells where a reply would leave the mover's stone on this one dead.
func (g *Graph) Killers(b *Board, cell int) cellset.Set {
	// The reply either takes away the one neighbour that keeps the rest from being a clique,
	own, other := b.Turn&1, b.Turn.Other()&1
	needs := g.needs[own][cell&cellset.Mask]
	cutting := needs
	for rest := needs; !rest.Empty() && !cutting.Empty(); rest = rest.Rest() {
		switch apart := needs.AndNot(g.reach[own][rest.First()&cellset.Mask]); {
		case apart.Empty():
		case apart.Rest().Empty():
			cutting = cutting.And(apart.With(rest.First()))
		default:
			cutting = cutting.And(cellset.Of(rest.First()))
		}
	}
	// or joins all the opponent's neighbours that are not joined already.
	needs = g.needs[other][cell&cellset.Mask]
	joining := b.Empty.Without(cell)
	for rest := needs; !rest.Empty() && !joining.Empty(); rest = rest.Rest() {
		if reach := g.reach[other][rest.First()&cellset.Mask]; !needs.Within(reach) {
			joining = joining.And(reach)
		}
	}
	return cutting.Or(joining).And(b.Empty)
}
