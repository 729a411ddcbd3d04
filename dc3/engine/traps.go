package engine

import (
	"cmp"
	"context"

	"bitply/dc3"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// In a drawn position the planner picks the drawing move most likely to win. It
// imagines opponents who see a fixed number of plies ahead, and pick at random
// among the moves that do not lose within that horizon. It walks the graph of
// drawn positions, and works out by value iteration each one's chance that each
// opponent slips.
var opponents = [...]struct {
	horizon int
	weight  float32
}{{8, 0.5}, {12, 1}, {16, 1}, {20, 0.5}, {28, 0.25}}

const (
	maxPlanNodes = 20_000 // positions in one plan
	// expandedPerMB is how many positions are remembered between plans for each
	// megabyte of the table's size, up to the default size.
	expandedPerMB = 6250
	planSweeps    = 12
	// haste discounts each move, so that a trap now beats the same trap later.
	haste = 0.99
	// staleness discounts a position seen once: it can be used only once more,
	// and the opponent has already found the way out.
	staleness = 0.5
	// patience is the length of game after which the opponent evidently does not
	// slip. Without it, two perfect players could wander the 7x6 board for days.
	patience = 300
)

// chances holds a probability for each of the opponents.
type chances [len(opponents)]float32

func (c *chances) worth() (sum float32) {
	for i, chance := range c {
		sum += chance * opponents[i].weight
	}
	return sum
}

// expansion is what the tablebase says of a drawn position's moves.
type expansion struct {
	holds []dc3.Position        // the drawn positions that they reach
	slips [len(opponents)]uint8 // how many lose beyond each horizon
}

type trapPlanner struct {
	expanded map[dc3.Position]*expansion
	hashMB   int // 0 means the default
}

// planNode is a drawn position. One on the plan's rim has no expansion.
type planNode struct {
	*expansion
	position dc3.Position
	next     []int32
	ours     bool
	discount float32
	chances  chances
	worth    float32
}

// choose returns the most promising of the drawing moves.
func (t *trapPlanner) choose(ctx context.Context, tb *tablebase.Tablebase, game *dc3.Game, holds []MoveVerdict) (dc3.Move, error) {
	p := game.Position()
	worth := map[dc3.Position]float32{}
	if game.Plies() < patience {
		nodes, err := t.explore(ctx, tb, p, p.Turn())
		if err != nil {
			return dc3.Move{}, err
		}
		evaluate(nodes, game)
		for _, i := range nodes[0].next {
			worth[nodes[i].position] = nodes[i].worth
		}
	}
	// With no trap in sight, a repetition ends a dead game. With no time to look,
	// a new position keeps it alive.
	repetition := 1
	if ctx.Err() != nil && game.Plies() < patience {
		repetition = -1
	}
	best := holds[0].Move
	for _, m := range holds[1:] {
		a, b := p.After(m.Move), p.After(best)
		if worth[a] > worth[b] || worth[a] == worth[b] && repetition*(game.Occurrences(a)-game.Occurrences(b)) > 0 {
			best = m.Move
		}
	}
	return best, nil
}

// explore lists the drawn positions reachable from root, nearest first.
func (t *trapPlanner) explore(ctx context.Context, tb *tablebase.Tablebase, root dc3.Position, us dc3.Color) ([]planNode, error) {
	megabytes := min(cmp.Or(t.hashMB, search.DefaultHashMB), search.DefaultHashMB)
	if t.expanded == nil || len(t.expanded) > megabytes*expandedPerMB {
		t.expanded = map[dc3.Position]*expansion{}
	}
	nodes := []planNode{{position: root}}
	numbers := map[dc3.Position]int32{root: 0}
	for i := 0; i < len(nodes) && len(nodes) < maxPlanNodes && (i == 0 || ctx.Err() == nil); i++ {
		x, err := t.expand(tb, nodes[i].position)
		if err != nil {
			return nil, err
		}
		next := make([]int32, len(x.holds))
		for k, p := range x.holds {
			number, met := numbers[p]
			if !met {
				number = int32(len(nodes))
				numbers[p], nodes = number, append(nodes, planNode{position: p})
			}
			next[k] = number
		}
		nodes[i].expansion, nodes[i].next, nodes[i].ours = x, next, nodes[i].position.Turn() == us
	}
	return nodes, nil
}

func (t *trapPlanner) expand(tb *tablebase.Tablebase, p dc3.Position) (*expansion, error) {
	if x := t.expanded[p]; x != nil {
		return x, nil
	}
	x := new(expansion)
	var buffer [dc3.MaxMoves]dc3.Move
	for _, move := range p.AppendMoves(buffer[:0]) {
		// What ProbeFar does not find ends within the shortest horizon.
		score, found, err := tb.ProbeFar(p.After(move))
		if err != nil {
			return nil, err
		}
		if found && score == search.Draw {
			x.holds = append(x.holds, p.After(move))
		}
		for i, opponent := range opponents {
			if score.IsWin() && score.Parent().Plies() > opponent.horizon {
				x.slips[i]++
			}
		}
	}
	t.expanded[p] = x
	return x, nil
}

// evaluate fills in the nodes' chances, furthest first, until they have settled.
func evaluate(nodes []planNode, game *dc3.Game) {
	for i := range nodes {
		nodes[i].discount = haste * [...]float32{1, staleness, 0}[min(game.Occurrences(nodes[i].position), 2)]
	}
	for range planSweeps {
		for i := len(nodes) - 1; i >= 0; i-- {
			if n := &nodes[i]; len(n.next) > 0 {
				n.update(nodes)
			}
		}
	}
}

func (n *planNode) update(nodes []planNode) {
	var sum chances
	if n.ours {
		best := &nodes[n.next[0]]
		for _, i := range n.next[1:] {
			if nodes[i].worth > best.worth {
				best = &nodes[i]
			}
		}
		sum = best.chances
	} else {
		for k, slips := range n.slips {
			sum[k] = float32(slips)
			for _, i := range n.next {
				sum[k] += nodes[i].chances[k]
			}
			sum[k] /= float32(int(slips) + len(n.next))
		}
	}
	for k := range sum {
		n.chances[k] = n.discount * sum[k]
	}
	n.worth = n.chances.worth()
}
