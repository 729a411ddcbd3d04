package tablebase

import (
	"cmp"
	"context"
	"slices"

	"bitply/dc3"
	"bitply/dc3/internal/tree"
	"bitply/search"
)

// A trap is weighed against imagined opponents, who see a fixed number of plies ahead and
// pick at random among the moves that do not lose within that horizon. On a graph of drawn
// positions, value iteration gives each one's chance that each opponent makes a mistake.
var opponents = [...]struct {
	horizon int
	weight  float32
}{{8, 0.5}, {12, 1}, {16, 1}, {20, 0.5}, {28, 0.25}}

// Patience is the length of game after which the opponent evidently makes no mistakes.
// Without it, two perfect players could wander the 7x6 board for days.
const Patience = 300

const (
	// haste discounts each move, so that a trap now beats the same trap later.
	haste = 0.99
	// staleness discounts a position seen once: it can be used only once more,
	// and the opponent has already found the way out.
	staleness = 0.5

	planSweeps   = 12
	maxPlanNodes = 20_000 // positions in one plan
	// maxProbed bounds a move's time: it is how many positions its plan may expand that
	// no earlier plan has. On the opponent's time there is no such bound.
	maxProbed = 2500
	// expandedPerMB is how many positions are remembered between plans for each
	// megabyte of the table's size, up to the default size.
	expandedPerMB = 6250
)

// Planner picks the drawing move most likely to win, from a plan of the drawn positions nearby.
type Planner struct {
	// HashMB is the size of the engine's table, which sizes the Planner's memory too.
	HashMB   int
	expanded map[dc3.Position]*expansion
}

// Choose returns the most promising of some drawing moves.
func (l *Planner) Choose(ctx context.Context, t *Tablebase, game *dc3.Game, holds []dc3.Move) dc3.Move {
	p := game.Position()
	worth := map[dc3.Position]float32{}
	// With no trap in sight, a repetition ends a dead game. With no time to look,
	// a new position keeps it alive.
	repetition := 1
	if game.Plies() < Patience {
		positions, nodes := l.explore(ctx, t, p, maxProbed)
		for i, position := range positions {
			nodes[i].ours = position.Turn() == p.Turn()
			nodes[i].discount = haste * [...]float32{1, staleness, 0}[min(game.Occurrences(position), 2)]
		}
		evaluate(nodes, planSweeps)
		for _, i := range nodes[0].next {
			worth[positions[i]] = nodes[i].worth
		}
		if ctx.Err() != nil {
			repetition = -1
		}
	}
	return slices.MaxFunc(holds, func(m, n dc3.Move) int {
		a, b := p.After(m), p.After(n)
		return cmp.Or(cmp.Compare(worth[a], worth[b]), repetition*(game.Occurrences(a)-game.Occurrences(b)))
	})
}

// Ponder probes the draws around p, so that the next plan reaches further.
func (l *Planner) Ponder(ctx context.Context, t *Tablebase, p dc3.Position) {
	l.explore(ctx, t, p, maxPlanNodes)
}

// explore probes the moves of at most budget positions, and remembers them.
func (l *Planner) explore(ctx context.Context, t *Tablebase, root dc3.Position, budget int) ([]dc3.Position, []node) {
	megabytes := min(cmp.Or(l.HashMB, search.DefaultHashMB), search.DefaultHashMB)
	if l.expanded == nil || len(l.expanded) > megabytes*expandedPerMB {
		l.expanded = map[dc3.Position]*expansion{}
	}
	return walkDraws(root, func(p dc3.Position) dc3.Position { return p }, func(p dc3.Position, met int) *expansion {
		if met >= maxPlanNodes || p != root && ctx.Err() != nil {
			return nil
		}
		x := l.expanded[p]
		if x == nil && budget > 0 {
			x, budget = t.expand(p), budget-1
			l.expanded[p] = x
		}
		return x
	})
}

// expansion is what the tablebase says of a drawn position's moves.
type expansion struct {
	holds    []dc3.Position        // the drawn positions that they reach
	mistakes [len(opponents)]uint8 // for each opponent, those that lose beyond its horizon
}

func (t *Tablebase) expand(p dc3.Position) *expansion {
	x := new(expansion)
	var buffer [dc3.MaxMoves]dc3.Move
	for _, move := range p.AppendMoves(buffer[:0]) {
		if tree.Near(p.After(move), 1) != search.Draw {
			continue // much quicker than a probe
		}
		// No move wins, so what is not stored loses within the shortest horizon.
		score, found := t.stored(p.After(move))
		if found && score == search.Draw {
			x.holds = append(x.holds, p.After(move))
		}
		for i, opponent := range opponents {
			if score.IsWin() && score.Parent().Plies() > opponent.horizon {
				x.mistakes[i]++
			}
		}
	}
	return x
}

// node is a drawn position. One on the graph's rim has no next.
type node struct {
	next     []int32
	mistakes [len(opponents)]uint8
	ours     bool // the trapper is to move
	discount float32
	worth    float32
	chances  [len(opponents)]float32
}

// walkDraws lists the positions that drawing moves reach from root, nearest first, and their
// nodes. Those with one name count as one. Expand hears how many have been met, and
// returns nil for the rim.
func walkDraws[N comparable](root dc3.Position, name func(dc3.Position) N, expand func(p dc3.Position, met int) *expansion) ([]dc3.Position, []node) {
	positions, nodes, numbers := []dc3.Position{root}, []node{{}}, map[N]int32{name(root): 0}
	for i := 0; i < len(nodes); i++ {
		x := expand(positions[i], len(nodes))
		if x == nil {
			continue
		}
		next := make([]int32, len(x.holds))
		for k, p := range x.holds {
			number, met := numbers[name(p)]
			if !met {
				number = int32(len(nodes))
				numbers[name(p)], positions, nodes = number, append(positions, p), append(nodes, node{})
			}
			next[k] = number
		}
		nodes[i] = node{next: next, mistakes: x.mistakes}
	}
	return positions, nodes
}

// evaluate fills in the nodes' worth, last first, so many times over.
func evaluate(nodes []node, sweeps int) {
	for range sweeps {
		for i := len(nodes) - 1; i >= 0; i-- {
			if n := &nodes[i]; len(n.next) > 0 {
				n.update(nodes)
			}
		}
	}
}

// best returns the place in next of the first move that is worth most.
func (n *node) best(nodes []node) (place int) {
	for k, i := range n.next {
		if nodes[i].worth > nodes[n.next[place]].worth {
			place = k
		}
	}
	return place
}

func (n *node) update(nodes []node) {
	var sum [len(opponents)]float32
	if n.ours {
		sum = nodes[n.next[n.best(nodes)]].chances
	} else {
		for k, mistakes := range n.mistakes {
			sum[k] = float32(mistakes)
			for _, i := range n.next {
				sum[k] += nodes[i].chances[k]
			}
			sum[k] /= float32(int(mistakes) + len(n.next))
		}
	}
	n.worth = 0
	for k := range sum {
		n.chances[k] = n.discount * sum[k]
		// The conversion forbids a fused multiply-add, so every machine writes the same book.
		n.worth += float32(n.chances[k] * opponents[k].weight)
	}
}
