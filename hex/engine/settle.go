package engine

import (
	"context"
	"math"

	"bitply/hex/analysis"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// Settlement is what the solver has proved of a position as it stands, with no cell filled in.
type Settlement struct {
	Proved bool
	Winner rules.Player
	// Cells holds the empty cells that the winner needs: the loser could have all the others.
	Cells rules.Cells
	// Move wins, if the winner is to move and fill-in alone does not decide the game.
	Move  rules.Cell
	Nodes uint64
}

// Settle runs the solver alone, for at most so many nodes. With 0 there is no limit.
func (e *Engine) Settle(ctx context.Context, p rules.Position, nodes uint64) Settlement {
	t := e.newThought(p, analysis.Limits{})
	s, proof := Settlement{Winner: p.Turn()}, t.board.Result()
	if proof == mcts.Unproved {
		r := t.solve(ctx, t.board, nodes)
		if proof, s.Cells, s.Nodes = r.Proof, r.Cells, r.Expanded; proof == mcts.Won {
			s.Move = r.Move
		}
	}
	if proof == mcts.Unproved {
		return Settlement{Nodes: s.Nodes}
	} else if proof == mcts.Lost {
		s.Winner = s.Winner.Other()
	}
	s.Proved, s.Cells = true, s.Cells.Or(captured(t.board, s.Winner, p.Empty()))
	return s
}

// resistNodes is the effort of which a part goes into choosing the longest resistance.
const resistNodes = 4000

// SettledMove returns the move to play in a live position that is settled: a win, or else
// the longest resistance.
func (e *Engine) SettledMove(ctx context.Context, p rules.Position, s Settlement) rules.Cell {
	t := e.newThought(p, analysis.Limits{Nodes: resistNodes})
	if wins := t.wins(p.Turn()); !wins.Empty() {
		return wins.First()
	} else if s.Winner != p.Turn() {
		return t.hardestToRefute(ctx, s.Cells.And(t.board.Empty()))
	} else if own := t.unfilled(p).Threat(p.Turn()); own.Semi && t.allowed.Has(own.Key) {
		return own.Key // it ends the game sooner than a move that relies on fill-in
	} else if s.Move != rules.NoCell {
		return s.Move
	}
	return t.mostUrgent(t.allowed) // what is captured wins already
}

// Glance is [Engine.Policy] by the solver's small network, which is much the quicker. It
// returns the log-odds that the mover wins, and the moves with the likeliest first.
func (e *Engine) Glance(p rules.Position) (logit float64, moves []analysis.Candidate) {
	t := e.newThought(p, analysis.Limits{})
	if result := t.board.Result(); result != mcts.Unproved {
		return math.Inf(int(result)), nil
	}
	entry, open, total := e.solver.Guide().Evaluate(t.board), t.board.Moves(), 0.0
	for _, cell := range entry.Ranked(nil, open, open.Count()) {
		weight := math.Exp(entry.Logit(cell))
		moves, total = append(moves, analysis.Candidate{Move: cell, Prior: weight}), total+weight
	}
	for i := range moves {
		moves[i].Prior /= total
	}
	return float64(entry.ValueLogit), moves
}
