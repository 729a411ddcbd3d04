package engine

import (
	"cmp"
	"context"
	"math"
	"slices"

	"bitply/hex/internal/core"
	"bitply/hex/internal/strategy"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// byStrategy plays Black by the built-in proof, wherever that reaches. Elsewhere there is no move.
func (t *thought) byStrategy(ctx context.Context) (move rules.Cell, source string) {
	// With the centre allowed, the first stone may have to suit the swap rule.
	if t.position.Turn() != rules.Black || t.allowed == t.position.Size().Cells() {
		return rules.NoCell, ""
	}
	limited, cancel, nodes := partOf(ctx, t.nodes(), leafPart)
	defer cancel()
	return t.follow(limited, strategy.BuiltIn().Advise(t.position), nodes)
}

// follow returns a move that wins for Black, or none if the solver does not find one
// before ctx ends or it has expanded so many nodes, which is 0 for no limit.
func (t *thought) follow(ctx context.Context, advice strategy.Advice, nodes uint64) (move rules.Cell, source string) {
	if moves := advice.Moves.And(t.allowed); !moves.Empty() {
		return t.likeliest(moves), "book"
	}
	// Only some of the leaves are won, so they take turns, the likeliest most often.
	type leaf struct {
		board  core.Board
		cells  rules.Cells
		weight float64
		spent  uint64
	}
	var leaves []*leaf
	for _, z := range advice.Confined {
		if ctx.Err() != nil { // there can be thousands
			return rules.NoCell, ""
		}
		p := z.Position(t.position.Size(), rules.Black)
		l := &leaf{board: t.core.Filled(p), cells: p.Empty().And(t.allowed), spent: 8}
		if l.board.Result() == mcts.Unproved {
			l.weight = math.Exp(-float64(t.solver.Guide().Evaluate(l.board).ValueLogit) / 2)
		}
		leaves = append(leaves, l)
	}
	for len(leaves) > 0 && ctx.Err() == nil && (nodes == 0 || t.solved < nodes) {
		l := slices.MinFunc(leaves, func(a, b *leaf) int { return cmp.Compare(a.weight*float64(a.spent), b.weight*float64(b.spent)) })
		budget := l.spent
		if nodes > 0 {
			budget = min(budget, nodes-t.solved)
		}
		l.spent += budget
		switch r := t.solve(ctx, l.board, budget); {
		case r.Proof == mcts.Unproved:
			continue
		case l.board.Result() == mcts.Won && !l.cells.Empty(): // fill-in has won, so no move can lose
			return t.likeliest(l.cells), "solver"
		case r.Proof == mcts.Won && l.cells.Has(r.Move):
			return r.Move, "solver"
		}
		leaves = slices.DeleteFunc(leaves, func(other *leaf) bool { return other == l })
	}
	return rules.NoCell, ""
}
