package side11

import (
	"bitply/hex/rules"
)

// graph is the board as each player can use it: two empty cells are neighbours if they
// touch, or touch one group of that player's. It finds inferior moves that rings cannot.
type graph struct {
	// A path through a cell goes on to two of its needs. A stone on it joins all of its reach.
	needs, reach [2][capacity]set
}

// These numbers are no cell's, and stand for the edges.
const firstEdge, lastEdge = capacity - 2, capacity - 1

// Set builds the graphs of a board that is not over.
func (g *graph) Set(b *Board) {
	for player := range rules.Player(2) {
		needs, reach, stones := &g.needs[player], &g.reach[player], b.Stones[player]
		first, last := Edges(b.Size, player)
		var touching [2]set
		for i, edge := range [2]set{first, last} {
			group := edge.HexFlood(stones)
			touching[i], stones = group.HexGrow().Or(edge).And(b.Empty), stones.AndNot(group)
		}
		for cell := range b.Empty.Cells() {
			needs[cell&cellMask] = Neighbours[cell&cellMask].And(b.Empty)
		}
		for !stones.Empty() {
			group := only(stones.First()).HexFlood(stones)
			liberties := group.HexGrow().And(b.Empty)
			for cell := range liberties.Cells() {
				needs[cell&cellMask] = needs[cell&cellMask].Or(liberties.Without(cell))
			}
			stones = stones.AndNot(group)
		}
		for cell := range b.Empty.Cells() {
			reach[cell&cellMask] = needs[cell&cellMask].With(cell)
		}
		// No shortest path steps between two cells that touch the same edge.
		for i, cells := range touching {
			reach[firstEdge+i] = cells.With(firstEdge + i)
			for cell := range cells.Cells() {
				cell &= cellMask
				needs[cell], reach[cell] = needs[cell].AndNot(cells).With(firstEdge+i), reach[cell].Or(reach[firstEdge+i])
			}
		}
	}
}

// Dominators returns those of some cells that either player would take as soon as this one:
// they can stand in for it in every path of one player's, and so in every cut of the other's.
func (g *graph) Dominators(cell int, among set) (cells set) {
	for player := range g.needs {
		left := among.Without(cell)
		for rest := g.needs[player][cell&cellMask]; !rest.Empty() && !left.Empty(); rest = rest.Rest() {
			left = left.And(g.reach[player][rest.First()&cellMask])
		}
		cells = cells.Or(left)
	}
	return cells
}

// Killers returns the cells where a reply would leave the mover's stone on this one dead.
func (g *graph) Killers(b *Board, cell int) set {
	// The reply either takes away the one neighbour that keeps the rest from being a clique,
	own, other := b.Turn&1, b.Turn.Other()&1
	needs := g.needs[own][cell&cellMask]
	cutting := needs
	for rest := needs; !rest.Empty() && !cutting.Empty(); rest = rest.Rest() {
		switch apart := needs.AndNot(g.reach[own][rest.First()&cellMask]); {
		case apart.Empty():
		case apart.Rest().Empty():
			cutting = cutting.And(apart.With(rest.First()))
		default:
			cutting = cutting.And(only(rest.First()))
		}
	}
	// or joins all the opponent's neighbours that are not joined already.
	needs = g.needs[other][cell&cellMask]
	joining := b.Empty.Without(cell)
	for rest := needs; !rest.Empty() && !joining.Empty(); rest = rest.Rest() {
		if reach := g.reach[other][rest.First()&cellMask]; !needs.Within(reach) {
			joining = joining.And(reach)
		}
	}
	return cutting.Or(joining).And(b.Empty)
}
