// Code generated from hex/internal/core/state_version1.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package core

import (
	"bitply/hex/analysis"
	"bitply/hex/internal/wide/side19/board"
	"bitply/hex/internal/wide/side19/eval"
	"bitply/hex/internal/wide/side19/tree"
	"bitply/hex/rules"
	"bitply/search"
)

// readVersion1 reads the evaluations that version 1 has in place of a graph, and if
// keep is set gives them to the cache, and their entries to alpha-beta's table.
func (e *Core) readVersion1(c *cursor, size rules.Size, keep bool) {
	for left := c.uint32(); left > 0 && c.sound; left-- {
		stones, moves, key, word := c.set().Or(c.set()), c.set(), c.uint64(), c.uint64()
		score := search.Score(int16(c.uint16()))
		c.byte() // whether connections had been built, which the solver now records
		ranked := c.cells(moves)
		reductions := c.take(len(ranked))
		if c.sound = c.sound && moves.Within(board.Cells(size).AndNot(stones)) && moves.Empty() == score.Proved(); !keep {
			continue
		}
		e.AlphaBeta.Import(key, word)
		if score.Proved() {
			continue // it names no move, and the solver's proofs or H-search give it again
		}
		entry := omitted
		entry.ValueLogit = float32(score) / analysis.PointsPerLogit
		for i, cell := range ranked {
			entry.Behind[cell] = uint8(min(float64(reductions[i]-reductions[0])/tree.ReductionPerNat*eval.StepsPerNat, omittedBehind))
		}
		e.cache.Put(key, &entry)
	}
}
