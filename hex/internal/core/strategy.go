package core

import (
	"cmp"
	"context"
	"math"
	"slices"

	"bitply/hex/analysis"
	"bitply/hex/internal/board"
	"bitply/hex/internal/cellset"
	"bitply/hex/internal/strategy"
	"bitply/hex/internal/timeman"
	"bitply/hex/rules"
)

// byStrategy plays Black by the built-in proof, wherever that reaches.
func (t *turn) byStrategy(ctx context.Context) (a analysis.Result, found bool) {
	// With the centre allowed, the first stone may have to suit the swap rule.
	if !t.UsesBook || t.limits.Analyse || t.position.Turn() != rules.Black || t.allowed == board.Cells(t.position.Size()) {
		return a, false
	}
	limited, cancel, nodes := timeman.Part(ctx, cmp.Or(t.limits.Nodes, t.limits.Playouts), timeman.LeafPart)
	defer cancel()
	move, source := t.follow(limited, strategy.BuiltIn().Advise(t.position), nodes)
	return t.answer(move, t.proof(rules.Black), source), !move.Empty()
}

// follow returns a move that wins for Black, or none if the solver does not find one
// before ctx ends or it has expanded so many nodes, which is 0 for no limit.
func (t *turn) follow(ctx context.Context, advice strategy.Advice, nodes uint64) (move set, source string) {
	if moves := board.Pack(advice.Moves).And(t.allowed); !moves.Empty() {
		return t.likeliest(moves), "book"
	}
	// Only some of the leaves are won, so they take turns, the likeliest most often.
	type leaf struct {
		board  board.Board
		cells  set
		weight float64
		spent  uint64
	}
	var leaves []*leaf
	for _, z := range advice.Confined {
		if ctx.Err() != nil { // there can be thousands
			return move, ""
		}
		p := z.Position(t.position.Size(), rules.Black)
		l := &leaf{board: board.New(p), cells: board.Pack(p.Empty()).And(t.allowed), spent: 8}
		if !l.board.Empty.Empty() {
			l.weight = math.Exp(-float64(t.solver.Threads[0].Guide.Evaluate(&l.board).ValueLogit) / 2)
		}
		leaves = append(leaves, l)
	}
	for len(leaves) > 0 && ctx.Err() == nil && (nodes == 0 || t.solved < nodes) {
		l := slices.MinFunc(leaves, func(a, b *leaf) int { return cmp.Compare(a.weight*float64(a.spent), b.weight*float64(b.spent)) })
		budget := l.spent
		if nodes > 0 {
			budget = min(budget, nodes-t.solved)
		}
		r := t.solver.Solve(ctx, &l.board, budget, nil)
		t.solved, l.spent = t.solved+r.Expanded, l.spent+budget
		switch won := rules.Player(r.Proof.Winner) == rules.Black; {
		case !r.Solved:
			continue
		case won && l.board.Empty.Empty() && !l.cells.Empty(): // fill-in has won, so no move can lose
			return t.likeliest(l.cells), "solver"
		case won && l.cells.Has(int(r.Proof.Move)):
			return cellset.Of(int(r.Proof.Move)), "solver"
		}
		leaves = slices.DeleteFunc(leaves, func(other *leaf) bool { return other == l })
	}
	return move, ""
}
