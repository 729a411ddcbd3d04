package engine

import (
	"context"

	"bitply/hex/rules"
	"bitply/search"
	"bitply/search/mcts"
)

// threats returns the allowed cells where the opponent would win at once.
func (t *thought) threats() rules.Cells { return t.wins(t.position.Turn().Other()) }

// mostUrgent returns one of some cells without looking ahead: a block, or else
// the network's choice on the board as it stands.
func (t *thought) mostUrgent(cells rules.Cells) rules.Cell {
	if blocks := t.threats().And(cells); !blocks.Empty() {
		return blocks.First()
	}
	threat := t.unfilled(t.position).Threat(t.position.Turn().Other())
	for _, narrower := range []rules.Cells{threat.Carrier, threat.MustPlay} {
		if !narrower.And(cells).Empty() {
			cells = cells.And(narrower)
		}
	}
	return t.likeliest(cells)
}

// likeliest returns the network's choice among some cells, on the board as it stands.
func (t *thought) likeliest(cells rules.Cells) rules.Cell {
	if cells.Count() <= 1 {
		return cells.First()
	}
	return t.evaluator().Evaluate(t.unfilled(t.position)).Ranked(nil, cells, 1)[0]
}

// hardestToRefute picks, in a lost position, the move whose refutation takes the
// most work to find and then the most cells to carry out. A move outside the
// cells of the opponent's proof would change nothing.
func (t *thought) hardestToRefute(ctx context.Context, cells rules.Cells) (best rules.Cell) {
	if t.weighs || cells.Empty() || !t.threats().Empty() {
		return t.mostUrgent(t.allowed)
	}
	hardest := -1
	for cell := range cells.All() {
		if hardest >= 0 && search.Expired(ctx) {
			break
		}
		next := t.board.After(cell)
		limited, cancel, nodes := partOf(ctx, t.nodes(), resistPart/float64(cells.Count()))
		r := t.solver.Afresh(limited, next, nodes)
		cancel()
		t.solved += r.Expanded
		if known, _ := t.solver.Known(next); r.Proof == mcts.Unproved { // the table tells the hardest apart
			r.Work, r.Cells = 2*r.Work+known.Work, rules.Cells{}
		}
		if difficulty := int(r.Work)*t.core.Width().Capacity() + r.Cells.Count(); difficulty > hardest {
			best, hardest = cell, difficulty
		}
	}
	return best
}
