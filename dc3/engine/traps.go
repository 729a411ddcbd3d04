package engine

import (
	"cmp"
	"context"

	"bitply/dc3"
	"bitply/dc3/internal/plan"
	"bitply/dc3/tablebase"
	"bitply/search"
)

const (
	maxPlanNodes = 20_000 // positions in one plan
	// maxProbed bounds a move's time: it is how many positions its plan may expand that
	// no earlier plan has. On the opponent's time there is no such bound.
	maxProbed = 2500
	// expandedPerMB is how many positions are remembered between plans for each
	// megabyte of the table's size, up to the default size.
	expandedPerMB = 6250
	planSweeps    = 12
	// staleness discounts a position seen once: it can be used only once more,
	// and the opponent has already found the way out.
	staleness = 0.5
	// patience is the length of game after which the opponent evidently does not
	// slip. Without it, two perfect players could wander the 7x6 board for days.
	patience = 300
)

// trapPlanner picks the drawing move most likely to win, from a plan of the drawn
// positions nearby.
type trapPlanner struct {
	expanded map[dc3.Position]*plan.Expansion
	hashMB   int // 0 means the default
}

// choose returns the most promising of the drawing moves.
func (t *trapPlanner) choose(ctx context.Context, tb *tablebase.Tablebase, game *dc3.Game, holds []Candidate) (dc3.Move, error) {
	p := game.Position()
	worth := map[dc3.Position]float32{}
	if game.Plies() < patience {
		positions, nodes, err := t.explore(ctx, tb, p, p.Turn(), maxProbed)
		if err != nil {
			return dc3.Move{}, err
		}
		for i := range nodes {
			nodes[i].Discount = plan.Haste * [...]float32{1, staleness, 0}[min(game.Occurrences(positions[i]), 2)]
		}
		plan.Evaluate(nodes, planSweeps)
		for _, i := range nodes[0].Next {
			worth[positions[i]] = nodes[i].Worth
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

// explore lists the drawn positions reachable from root, nearest first, and their nodes.
// It probes the moves of at most budget of them.
func (t *trapPlanner) explore(ctx context.Context, tb *tablebase.Tablebase, root dc3.Position, us dc3.Color, budget int) ([]dc3.Position, []plan.Node, error) {
	megabytes := min(cmp.Or(t.hashMB, search.DefaultHashMB), search.DefaultHashMB)
	if t.expanded == nil || len(t.expanded) > megabytes*expandedPerMB {
		t.expanded = map[dc3.Position]*plan.Expansion{}
	}
	positions, nodes := []dc3.Position{root}, []plan.Node{{}}
	numbers := map[dc3.Position]int32{root: 0}
	for i := 0; i < len(nodes) && len(nodes) < maxPlanNodes && (i == 0 || ctx.Err() == nil); i++ {
		x := t.expanded[positions[i]]
		if x == nil {
			if budget--; budget < 0 {
				continue
			}
			var err error
			if x, err = plan.Expand(tb, positions[i]); err != nil {
				return nil, nil, err
			}
			t.expanded[positions[i]] = x
		}
		next := make([]int32, len(x.Holds))
		for k, p := range x.Holds {
			number, met := numbers[p]
			if !met {
				number = int32(len(nodes))
				numbers[p], positions, nodes = number, append(positions, p), append(nodes, plan.Node{})
			}
			next[k] = number
		}
		nodes[i] = plan.Node{Next: next, Slips: x.Slips, Ours: positions[i].Turn() == us}
	}
	return positions, nodes, nil
}
