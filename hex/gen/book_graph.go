package gen

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"bitply/hex/analysis"
	"bitply/hex/internal/book"
	"bitply/hex/internal/tree"
	"bitply/hex/rules"
	"bitply/search"
)

// graph holds one board's positions by their keys.
type graph map[string]*node

// node has its position the way round that its key has.
type node struct {
	key      string
	position rules.Position
	book.Entry
}

func newNode(p rules.Position) *node {
	key, turned := book.Key(p)
	if turned {
		opposite := rules.NewPosition(p.Size()).WithTurn(p.Turn())
		for _, player := range [2]rules.Player{rules.Black, rules.White} {
			for cell := range p.Stones(player).All() {
				opposite = opposite.With(player, book.Opposite(p.Size(), cell))
			}
		}
		p = opposite
	}
	return &node{key: key, position: p}
}

func (n *node) stones() int { return n.position.Size().Cells().Count() - n.position.Empty().Count() }

func (g graph) child(n *node, move rules.Cell) *node {
	key, _ := book.Key(n.position.After(move))
	return g[key]
}

// inOrder returns the nodes, each after all that lead to it.
func (g graph) inOrder() []*node {
	return slices.SortedFunc(maps.Values(g), func(a, b *node) int {
		return cmp.Or(cmp.Compare(a.stones(), b.stones()), cmp.Compare(a.key, b.key))
	})
}

// margin is what a move's score loses for having few visits. A move that leads to a node is
// known better than any that does not.
func (g graph) margin(n *node, c analysis.Candidate) float64 {
	if g.child(n, c.Move) != nil {
		return 0
	}
	return tree.Margin(uint64(c.Visits) + 1)
}

// backUp gives each move the negamax score of the node that it leads to, and puts the
// best first, allowing for their margins.
func (g graph) backUp() {
	counted := map[*node]bool{} // a transposition's playouts go to one parent
	for _, n := range slices.Backward(g.inOrder()) {
		n.Playouts = 0
		bounds := map[rules.Cell]float64{}
		for i := range n.Moves {
			c := &n.Moves[i]
			n.Playouts += uint64(c.Visits)
			if child := g.child(n, c.Move); child != nil {
				if c.Score = -child.Moves[0].Score; !counted[child] {
					n.Playouts, counted[child] = n.Playouts+child.Playouts, true
				}
				if c.Score.IsWin() && (len(child.Moves) > 1 || g.child(child, child.Moves[0].Move) != nil) {
					c.Score = search.MaxGuess // only the likely replies are refuted
				}
			}
			bounds[c.Move] = float64(c.Score) - g.margin(n, *c)
		}
		slices.SortFunc(n.Moves, func(a, b analysis.Candidate) int {
			return cmp.Or(cmp.Compare(bounds[b.Move], bounds[a.Move]), cmp.Compare(b.Visits, a.Visits), cmp.Compare(n.position.Size().Name(a.Move), n.position.Size().Name(b.Move)))
		})
	}
}

// A line costs so many points for each move, and for each point that a move is behind the
// best. The book's own side plays only the best, so its other moves matter only as rivals.
const moveCost, ownError, opponentError = 34, 3, 1

// frontier returns the positions most worth adding: the start, every first stone, and
// then the ends of the cheapest lines for either colour. This is drop-out expansion (Lincke, 2000).
func (g graph) frontier(size rules.Size, count int) []*node {
	start := newNode(rules.NewPosition(size))
	if g[start.key] == nil {
		return []*node{start}
	}
	costs, leaves := map[string][2]float64{start.key: {}}, map[string]*node{}
	for _, n := range g.inOrder() {
		above, reached := costs[n.key]
		if !reached || n.Moves[0].Score.Proved() {
			continue
		}
		for _, c := range n.Moves {
			next := newNode(n.position.After(c.Move))
			cost := g.extend(above, n, c)
			if before, seen := costs[next.key]; seen {
				cost = [2]float64{min(cost[0], before[0]), min(cost[1], before[1])}
			}
			if costs[next.key] = cost; g[next.key] == nil && !c.Score.Proved() {
				leaves[next.key] = next
			}
		}
	}
	least := func(n *node) float64 { return min(costs[n.key][0], costs[n.key][1]) }
	sorted := slices.SortedFunc(maps.Values(leaves), func(a, b *node) int {
		return cmp.Or(cmp.Compare(min(a.stones(), 2), min(b.stones(), 2)), cmp.Compare(least(a), least(b)), cmp.Compare(a.key, b.key))
	})
	return sorted[:min(count, len(sorted))]
}

// extend returns a line's costs after one more move, by the colour that the book plays.
func (g graph) extend(costs [2]float64, n *node, c analysis.Candidate) [2]float64 {
	best, mover := n.Moves[0], n.position.Turn()
	if n.stones() == 0 {
		// The tournament wants the best first stone but the centre, and the swap rule the most even.
		if best.Move == n.position.Size().Centre() && len(n.Moves) > 1 {
			best = n.Moves[1]
		}
		behind, uneven := float64(max(best.Score-c.Score, 0)), math.Abs(float64(c.Score))
		costs[mover] = min(ownError*behind, opponentError*uneven)
		costs[mover.Other()] = opponentError * min(behind, uneven)
		return costs
	}
	behind := max(float64(best.Score-c.Score)-g.margin(n, c), 0)
	costs[mover] += moveCost + ownError*behind
	costs[mover.Other()] += moveCost + opponentError*behind
	return costs
}
