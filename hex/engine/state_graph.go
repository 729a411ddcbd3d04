package engine

import (
	"math"
	"slices"

	"bitply/hex/analysis"
	"bitply/hex/internal/core"
	"bitply/hex/internal/tree"
	"bitply/search"
	"bitply/search/mcts"
)

const (
	// mostSavedNodes keeps saving within the clock's reserve on any number of threads.
	mostSavedNodes = 12_000
	// Moves more than 7 nats behind the likeliest are left out of a saved policy, and
	// are taken to be 8 behind.
	savedBehind, omittedBehind = 7 * core.StepsPerNat, 8 * core.StepsPerNat
	valueUnit                  = math.MaxInt16
)

// Bits of a saved node's flags.
const (
	proofMask     = 3 // the proof, plus 1
	evaluatedFlag = 4
)

// appendGraph appends the part of the graph below a board. If that is too large, it
// leaves out the least visited nodes.
func (e *Engine) appendGraph(data []byte, b core.Board) []byte {
	w, start := e.core.Width(), len(data)
	e.games[0].SetRoot(b, b.Empty())
	var visits uint32
	e.graph.Walk(math.MaxUint32, func(_ int, root mcts.Node) bool {
		for _, edge := range root.Edges {
			visits += edge.Visits
		}
		return true
	})
	usualBytes, mostBytes := 80, 16*w.Capacity() // of a node
	data = slices.Grow(data, int(min(visits, mostSavedNodes))*usualBytes)
	for least := 1 + visits/mostSavedNodes; ; least *= 2 {
		data, nodes := data[:start], 0
		if e.graph.Walk(least, func(_ int, n mcts.Node) bool {
			data, nodes = e.appendNode(w, data, &n), nodes+1
			return nodes < mostSavedNodes && len(data) < MaxMemoryBytes-mostBytes
		}) {
			return data
		}
	}
}

func appendValue(data []byte, value float32) []byte {
	return order.AppendUint16(data, uint16(int16(value*valueUnit)))
}

func (c *cursor) value() float32 { return float32(int16(c.Uint16())) / valueUnit }

// noMove stands where a node has no move.
func noMove(w *core.Width) int { return 1<<(8*w.IndexBytes()) - 1 }

func (e *Engine) appendNode(w *core.Width, data []byte, n *mcts.Node) []byte {
	entry, evaluated := e.evaluator().Get(n.Key)
	flags, move := byte(n.Proof+1), int(n.Move)
	if evaluated = evaluated && n.Proof == mcts.Unproved; evaluated {
		flags |= evaluatedFlag
	}
	if n.Move == mcts.NoMove {
		move = noMove(w)
	}
	data = w.AppendIndex(append(order.AppendUint64(data, n.Key), flags), move)
	data = w.AppendIndex(order.AppendUint16(appendValue(data, n.Value), n.Pattern), len(n.Edges))
	for _, edge := range n.Edges {
		data = order.AppendUint32(append(w.AppendIndex(data, int(edge.Move)), byte(edge.Proof+1)), edge.Visits)
		data = appendValue(appendValue(data, edge.Value), edge.Variance)
	}
	if !evaluated {
		return data
	}
	data = order.AppendUint16(data, uint16(tree.Score(float64(entry.ValueLogit))))
	countAt, count := len(data), 0
	data = w.AppendIndex(data, count)
	for cell, behind := range entry.Behind {
		if behind <= savedBehind {
			data, count = append(w.AppendIndex(data, cell), behind), count+1
		}
	}
	w.AppendIndex(data[:countAt], count)
	return data
}

// omitted is a policy before its saved moves are read in.
var omitted = slices.Repeat([]uint8{omittedBehind}, 64*len(core.Words{}))

// entry returns one whose moves are all omitted, in the memory of the last.
func (c *cursor) entry(last core.Entry, score int16) core.Entry {
	return core.Entry{Behind: append(last.Behind[:0], omitted[:c.Capacity()]...), ValueLogit: float32(score) / analysis.PointsPerLogit}
}

func (c *cursor) move(number int) mcts.Move {
	c.require(c.size.Contains(c.Cell(number)))
	return mcts.Move(number)
}

func (c *cursor) proof(number byte) mcts.Proof {
	c.require(number <= 2)
	return mcts.Proof(number) - 1
}

// readGraph reads nodes up to the end, and if keep is set gives them to the graph, and
// their evaluations to the cache.
func (e *Engine) readGraph(c *cursor, keep bool) {
	var n mcts.Node
	var entry core.Entry
	for len(c.Data) > 0 && !c.Bad {
		n.Key, n.Move, n.Edges = c.Uint64(), mcts.NoMove, n.Edges[:0]
		flags := c.Byte()
		c.require(n.Key != 0)
		if move := c.Index(); move != noMove(c.Width) {
			n.Move = c.move(move)
		}
		n.Proof, n.Value, n.Pattern = c.proof(flags&proofMask), c.value(), c.Uint16()
		for left := c.Index(); left > 0 && !c.Bad; left-- {
			n.Edges = append(n.Edges, mcts.Edge{Move: c.move(c.Index()), Proof: c.proof(c.Byte()), Visits: c.Uint32(), Value: c.value(), Variance: c.value()})
		}
		if keep {
			e.graph.Restore(n)
		}
		if flags&evaluatedFlag == 0 {
			continue
		}
		score, policy := int16(c.Uint16()), core.Cursor{Width: c.Width, Data: c.Take((c.IndexBytes() + 1) * c.Index())}
		if !keep {
			continue
		}
		entry = c.entry(entry, score)
		for len(policy.Data) > 0 {
			if cell, behind := policy.Index(), policy.Byte(); cell < len(entry.Behind) {
				entry.Behind[cell] = behind
			}
		}
		e.evaluator().Put(n.Key, entry)
	}
}

// readVersion1 reads the evaluations that version 1 has in place of a graph, and if
// keep is set gives them to the cache, and their entries to alpha-beta's table.
func (e *Engine) readVersion1(c *cursor, keep bool) {
	for left := c.Uint32(); left > 0 && !c.Bad; left-- {
		stones, moves, key, word, score := c.set().Or(c.set()), c.set(), c.Uint64(), c.Uint64(), int16(c.Uint16())
		c.Byte() // whether connections had been built, which the solver now records
		ranked := c.cells(moves)
		reductions, proved := c.Take(len(ranked)), search.Score(score).Proved()
		if c.require(moves.And(stones).Empty() && moves.Empty() == proved); !keep {
			continue
		}
		if e.alphaBetaSearcher().Import(key, word); proved {
			continue // it names no move, and the solver's proofs or H-search give it again
		}
		entry := c.entry(core.Entry{}, score)
		for i, cell := range ranked {
			entry.Behind[c.Number(cell)] = uint8(min(float64(reductions[i]-reductions[0])/tree.ReductionPerNat*core.StepsPerNat, omittedBehind))
		}
		e.evaluator().Put(key, entry)
	}
}
