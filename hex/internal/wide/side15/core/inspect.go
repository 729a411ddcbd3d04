// Code generated from hex/internal/core/inspect.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package core

import (
	"math"

	"bitply/hex/analysis"
	"bitply/hex/internal/wide/side15/board"
	"bitply/hex/internal/wide/side15/tree"
	"bitply/hex/rules"
	"bitply/search"
)

func (e *Core) Inspect(p rules.Position) analysis.Connections {
	plain, b, s := board.Unfilled(p), board.New(p), e.hSearch
	c := analysis.Connections{Dead: board.Unpack(b.Dead)}
	for player := range rules.Player(2) {
		c.Captured[player] = board.Unpack(b.Captured(player, &plain))
	}
	if winner, over := b.Winner(); over {
		c.Connected[winner] = true
		return c
	}
	s.Own.Build(&b, b.Turn)
	s.Other.Build(&b, b.Turn.Other())
	c.MustPlay = board.Unpack(s.Other.Threat.MustPlay.AndNot(b.Vulnerable()))
	c.Connected[b.Turn], c.Connected[b.Turn.Other()] = s.Own.Threat.Semi, s.Other.Threat.Full
	return c
}

func (e *Core) Evaluate(p rules.Position) (moves []analysis.Candidate) {
	game := tree.NewAlphaBeta(e.solver)
	for cell := range p.Empty().All() {
		next := board.New(p.After(cell))
		game.SetRoot(&next, next.Empty)
		moves = append(moves, analysis.Candidate{Move: cell, Score: tree.Calibrated(game.Evaluate(0)).Parent(), PV: []rules.Cell{cell}})
	}
	return moves
}

func (e *Core) Policy(p rules.Position) (score search.Score, moves []analysis.Candidate) {
	b := board.New(p)
	if winner, over := b.Winner(); over {
		return e.newTurn(p, b, analysis.Limits{}).proof(winner), nil
	}
	entry, total := e.solver.Threads[0].Evaluator.Evaluate(&b), 0.0
	for cell := range b.Empty.AndNot(b.Vulnerable()).Cells() {
		weight := math.Exp(float64(entry.Logit(cell)))
		moves, total = append(moves, analysis.Candidate{Move: board.Cell(cell), Prior: weight, PV: []rules.Cell{board.Cell(cell)}}), total+weight
	}
	for i := range moves {
		moves[i].Prior /= total
	}
	return tree.Calibrated(tree.Score(float64(entry.ValueLogit))), moves
}
