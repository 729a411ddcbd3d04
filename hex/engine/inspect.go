package engine

import (
	"math"

	"bitply/hex/analysis"
	"bitply/hex/internal/core"
	"bitply/hex/internal/tree"
	"bitply/hex/rules"
	"bitply/search"
	"bitply/search/mcts"
)

// captured returns those of some cells that are a player's on a board, by move or capture.
func captured(b core.Board, player rules.Player, among rules.Cells) rules.Cells {
	return b.Stones(player).And(among).AndNot(b.Dead())
}

// Inspect builds both players' virtual connections.
func (e *Engine) Inspect(p rules.Position) analysis.Connections {
	b, mover, other := tree.CoreFor(p.Size()).Filled(p), p.Turn(), p.Turn().Other()
	c := analysis.Connections{Dead: b.Dead(), Captured: [2]rules.Cells{captured(b, rules.Black, p.Empty()), captured(b, rules.White, p.Empty())}}
	if c.Connected[mover], c.Connected[other] = b.Result() == mcts.Won, b.Result() == mcts.Lost; b.Result() == mcts.Unproved {
		threat := b.Threat(other)
		c.MustPlay, c.Connected[mover], c.Connected[other] = threat.MustPlay.And(b.Moves()), b.Threat(mover).Semi, threat.Full
	}
	return c
}

// Evaluate scores the position after each move, row by row, without searching further.
func (e *Engine) Evaluate(p rules.Position) (moves []analysis.Candidate) {
	e.prepare(p.Size())
	for cell := range p.Empty().All() {
		score := e.threads[0].Static(e.core.Filled(p.After(cell)))
		moves = append(moves, analysis.Candidate{Move: cell, Score: score.Parent(), PV: []rules.Cell{cell}})
	}
	return moves
}

// Policy asks the network once. It returns the mover's score, and the Prior of each move
// that is not provably inferior, row by row. If fill-in decides the game there are none.
func (e *Engine) Policy(p rules.Position) (score search.Score, moves []analysis.Candidate) {
	t := e.newThought(p, analysis.Limits{})
	if result := t.board.Result(); result != mcts.Unproved {
		return t.proved(result), nil
	}
	entry, total := e.evaluator().Evaluate(t.board), 0.0
	for cell := range t.board.Moves().All() {
		weight := math.Exp(entry.Logit(cell))
		moves, total = append(moves, analysis.Candidate{Move: cell, Prior: weight, PV: []rules.Cell{cell}}), total+weight
	}
	for i := range moves {
		moves[i].Prior /= total
	}
	return tree.Score(float64(entry.ValueLogit)), moves
}
