// Code generated from hex/internal/core/state_graph.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package core

import (
	"math"
	"slices"

	"bitply/hex/analysis"
	"bitply/hex/internal/setup"
	"bitply/hex/internal/wide/side15/board"
	"bitply/hex/internal/wide/side15/cellset"
	"bitply/hex/internal/wide/side15/eval"
	"bitply/hex/internal/wide/side15/tree"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

const (
	// mostSavedNodes keeps saving within the time manager's reserve on any number of threads.
	mostSavedNodes = 12_000
	// Moves more than 7 nats behind the likeliest are left out of a saved policy, and
	// are taken to be 8 behind.
	savedBehind, omittedBehind = 7 * eval.StepsPerNat, 8 * eval.StepsPerNat
	valueUnit                  = math.MaxInt16
)

// Bits of a saved node's flags.
const (
	proofMask     = 3 // the proof, plus 1
	evaluatedFlag = 4
	symmetricFlag = 8
)

// appendGraph appends the part of the graph below a board. If that is too large, it
// leaves out the least visited nodes.
func (e *Core) appendGraph(data []byte, b *board.Board) []byte {
	game, start := e.games[0], len(data)
	game.SetRoot(b, b.Empty)
	var visits uint32
	e.graph.Walk(math.MaxUint32, func(_ int, root mcts.Node) bool {
		for _, edge := range root.Edges {
			visits += edge.Visits
		}
		return true
	})
	const usualBytes, mostBytes = 80, 16 * cellset.Capacity // of a node
	data = slices.Grow(data, int(min(visits, mostSavedNodes))*usualBytes)
	for least := 1 + visits/mostSavedNodes; ; least *= 2 {
		data, nodes := data[:start], 0
		if e.graph.Walk(least, func(_ int, n mcts.Node) bool {
			data, nodes = e.appendNode(data, &n), nodes+1
			return nodes < mostSavedNodes && len(data) < setup.MaxStateBytes-mostBytes
		}) {
			return data
		}
	}
}

func appendValue(data []byte, value float32) []byte {
	return order.AppendUint16(data, uint16(int16(value*valueUnit)))
}

func (c *cursor) value() float32 { return float32(int16(c.uint16())) / valueUnit }

func (e *Core) appendNode(data []byte, n *mcts.Node) []byte {
	var entry eval.Entry
	flags := byte(n.Proof + 1)
	if n.Proof == mcts.Unproved && e.cache.Get(n.Key, &entry) {
		if flags |= evaluatedFlag; entry.Symmetric {
			flags |= symmetricFlag
		}
	}
	data = append(order.AppendUint64(data, n.Key), flags)
	if n.Move == mcts.NoMove {
		data = appendIndex(data, noMove)
	} else {
		data = appendIndex(data, int(n.Move))
	}
	data = appendIndex(order.AppendUint16(appendValue(data, n.Value), n.Pattern), len(n.Edges))
	for _, edge := range n.Edges {
		data = order.AppendUint32(append(appendIndex(data, int(edge.Move)), byte(edge.Proof+1)), edge.Visits)
		data = appendValue(appendValue(data, edge.Value), edge.Variance)
	}
	if flags&evaluatedFlag == 0 {
		return data
	}
	data = order.AppendUint16(data, uint16(tree.Score(float64(entry.ValueLogit))))
	countAt, count := len(data), 0
	data = appendIndex(data, count)
	for cell, behind := range &entry.Behind {
		if behind <= savedBehind {
			data, count = append(appendIndex(data, cell), behind), count+1
		}
	}
	appendIndex(data[:countAt], count)
	return data
}

// omitted is an entry before its saved moves are read in.
var omitted = eval.Entry{Behind: [cellset.Capacity]uint8(slices.Repeat([]uint8{omittedBehind}, cellset.Capacity))}

// readGraph reads nodes up to the end, and if keep is set gives them to the graph, and
// their evaluations to the cache.
func (e *Core) readGraph(c *cursor, size rules.Size, keep bool) {
	var n mcts.Node
	cells := board.Cells(size)
	cell := func(number int) mcts.Move { return mcts.Move(c.checked(number, cells)) }
	proof := func(number byte) mcts.Proof {
		c.sound = c.sound && number <= 2
		return mcts.Proof(number) - 1
	}
	for len(c.data) > 0 && c.sound {
		n.Key, n.Move, n.Edges = c.uint64(), mcts.NoMove, n.Edges[:0]
		flags := c.byte()
		c.sound = c.sound && n.Key != 0
		if move := c.index(); move != noMove {
			n.Move = cell(move)
		}
		n.Proof, n.Value, n.Pattern = proof(flags&proofMask), c.value(), c.uint16()
		for left := c.index(); left > 0 && c.sound; left-- {
			n.Edges = append(n.Edges, mcts.Edge{Move: cell(c.index()), Proof: proof(c.byte()), Visits: c.uint32(), Value: c.value(), Variance: c.value()})
		}
		if keep {
			e.graph.Restore(n)
		}
		if flags&evaluatedFlag == 0 {
			continue
		}
		score, policy := int16(c.uint16()), cursor{data: c.take((indexBytes + 1) * c.index())}
		if keep {
			entry := omitted
			entry.ValueLogit, entry.Symmetric = float32(score)/analysis.PointsPerLogit, flags&symmetricFlag != 0
			for len(policy.data) > 0 {
				cell := policy.index() % cellset.Capacity
				entry.Behind[cell] = policy.byte()
			}
			e.cache.Put(n.Key, &entry)
		}
	}
}
