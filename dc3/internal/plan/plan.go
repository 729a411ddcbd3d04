// Package plan weighs traps. It imagines opponents who see a fixed number of plies
// ahead, and pick at random among the moves that do not lose within that horizon. On a
// graph of drawn positions, it works out by value iteration each one's chance that each
// opponent slips.
package plan

import (
	"bitply/dc3"
	"bitply/dc3/internal/tree"
	"bitply/dc3/tablebase"
	"bitply/search"
)

var opponents = [...]struct {
	horizon int
	weight  float32
}{{8, 0.5}, {12, 1}, {16, 1}, {20, 0.5}, {28, 0.25}}

// Haste discounts each move, so that a trap now beats the same trap later.
const Haste = 0.99

// Slips counts, for each opponent, a position's moves that lose beyond its horizon.
type Slips [len(opponents)]uint8

// Expansion is what the tablebase says of a drawn position's moves.
type Expansion struct {
	Holds   []dc3.Position // the drawn positions that they reach
	Slips   Slips
	Longest uint8 // the longest far win that one allows, in plies
}

// Expand probes a drawn position's moves.
func Expand(tb *tablebase.Tablebase, p dc3.Position) (*Expansion, error) {
	x := new(Expansion)
	var buffer [dc3.MaxMoves]dc3.Move
	for _, move := range p.AppendMoves(buffer[:0]) {
		if tree.Near(p.After(move), 1) != search.Draw {
			continue // much quicker than a probe
		}
		// No move wins, so what ProbeHeld does not find loses within the shortest horizon.
		score, found, err := tb.ProbeHeld(p.After(move))
		if err != nil {
			return nil, err
		}
		if found && score == search.Draw {
			x.Holds = append(x.Holds, p.After(move))
		}
		x.Longest = max(x.Longest, uint8(score.Plies()))
		for i, opponent := range opponents {
			if score.IsWin() && score.Parent().Plies() > opponent.horizon {
				x.Slips[i]++
			}
		}
	}
	return x, nil
}

// Node is a drawn position. One on the graph's rim has no Next.
type Node struct {
	Next     []int32
	Slips    Slips
	Ours     bool // the trapper is to move
	Discount float32
	Worth    float32 // set by Evaluate
	chances  [len(opponents)]float32
}

// Evaluate fills in the nodes' worth, last first, so many times over.
func Evaluate(nodes []Node, sweeps int) {
	for range sweeps {
		for i := len(nodes) - 1; i >= 0; i-- {
			if n := &nodes[i]; len(n.Next) > 0 {
				n.update(nodes)
			}
		}
	}
}

func (n *Node) update(nodes []Node) {
	var sum [len(opponents)]float32
	if n.Ours {
		best := &nodes[n.Next[0]]
		for _, i := range n.Next[1:] {
			if nodes[i].Worth > best.Worth {
				best = &nodes[i]
			}
		}
		sum = best.chances
	} else {
		for k, slips := range n.Slips {
			sum[k] = float32(slips)
			for _, i := range n.Next {
				sum[k] += nodes[i].chances[k]
			}
			sum[k] /= float32(int(slips) + len(n.Next))
		}
	}
	n.Worth = 0
	for k := range sum {
		n.chances[k] = n.Discount * sum[k]
		// The conversion forbids a fused multiply-add, so every machine writes the same book.
		n.Worth += float32(n.chances[k] * opponents[k].weight)
	}
}
