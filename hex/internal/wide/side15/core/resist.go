// Code generated from hex/internal/core/resist.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package core

import (
	"cmp"
	"context"
	"time"

	"bitply/hex/internal/timeman"
	"bitply/hex/internal/wide/side15/board"
	"bitply/hex/internal/wide/side15/cellset"
)

// threats returns the allowed cells where the opponent would win at once.
func (t *turn) threats() set { return t.wins(t.position.Turn().Other()) }

// mostUrgent returns one allowed cell without looking ahead: a block, or else
// the network's choice on the board as it stands.
func (t *turn) mostUrgent() set {
	if threats := t.threats(); !threats.Empty() {
		return threats
	}
	plain, s, cells := board.Unfilled(t.position), t.hSearch, t.allowed
	s.Own.Build(&plain, plain.Turn)
	s.Other.Build(&plain, plain.Turn.Other())
	for _, narrower := range []set{s.Other.Threat.Carrier, s.Other.Threat.MustPlay} {
		if narrower.Meets(cells) {
			cells = cells.And(narrower)
		}
	}
	return t.likeliest(cells)
}

// likeliest returns the network's choice among some cells, on the board as it stands.
func (t *turn) likeliest(cells set) set {
	if cells.Count() == 1 {
		return cells
	}
	best := []cellset.Index{0}
	t.solver.Threads[0].Evaluator.Evaluate(new(board.Unfilled(t.position))).Rank(best, cells)
	return cellset.Of(int(best[0]))
}

// hardestToRefute picks, in a lost position, the move whose refutation takes the
// most work to find and then the most cells to carry out. A move outside the
// cells of the opponent's proof would change nothing.
func (t *turn) hardestToRefute(ctx context.Context, cells set) set {
	if t.weighs || cells.Empty() || !t.threats().Empty() {
		return t.mostUrgent()
	}
	best, hardest := 0, -1
	for cell := range cells.Cells() {
		if deadline, timed := ctx.Deadline(); hardest >= 0 && (ctx.Err() != nil || timed && time.Now().After(deadline)) {
			break
		}
		next := t.board
		next.Play(cell)
		limited, cancel, nodes := timeman.Part(ctx, cmp.Or(t.limits.Nodes, t.limits.Playouts), timeman.ResistPart/float64(cells.Count()))
		r := t.solver.Afresh(limited, &next, nodes)
		cancel()
		t.solved += r.Expanded
		if known, _ := t.solver.Known(&next); !r.Solved { // the table tells the hardest apart
			r.Work += r.Work + known.Work
		}
		if difficulty := int(r.Work)*cellset.Capacity + r.Proof.Cells.Count(); difficulty > hardest {
			best, hardest = cell, difficulty
		}
	}
	return cellset.Of(best)
}
