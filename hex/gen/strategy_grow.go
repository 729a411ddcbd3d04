package gen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"bitply/bitboard"
	"bitply/hex/internal/core/side11"
	"bitply/hex/internal/strategy"
	"bitply/hex/rules"
)

type set = bitboard.Set128

// grower turns the top of the solver's proof into claims. Beside each zone it follows the
// filled-in board that the solver's table knows.
type grower struct {
	size   rules.Size
	solver *side11.Solver
	// leafNodes is the most expansions that a leaf may take.
	leafNodes uint64
	claims    []strategy.Claim
	expanded  atomic.Uint64
	// keep saves a new claim. All that it rests on has been saved before.
	keep func(strategy.Claim) error
}

func (g *grower) add(c strategy.Claim) error {
	g.claims = append(g.claims, c)
	return g.keep(c)
}

// needs returns the empty cells of a zone that a proof on its filled-in board needs.
func needs(z strategy.Zone, b *side11.Board, r *side11.Result) set {
	return r.Proof.Cells.Or(b.Stones[rules.Black].AndNot(b.Dead)).And(z.Cells)
}

func blackWins(r *side11.Result) bool { return r.Solved && rules.Player(r.Proof.Winner) == rules.Black }

// answered returns the cells that the best claim so far needs, with Black to move.
func (g *grower) answered(z strategy.Zone) (cells set, found bool) {
	for i := range g.claims {
		c := &g.claims[i]
		missing := c.Stones.AndNot(z.Stones)
		if !c.Leaf && missing.Within(z.Cells) {
			missing = missing.Rest()
		}
		if missing.Empty() && c.Cells.Within(z.All()) && (!found || c.All().And(z.Cells).Count() < cells.Count()) {
			cells, found = c.All().And(z.Cells), true
		}
	}
	return cells, found
}

// answer proves a zone with Black to move, and returns the cells that it needs. The board
// is nil, or is at least as good for Black.
func (g *grower) answer(ctx context.Context, z strategy.Zone, b *side11.Board) (set, error) {
	if cells, found := g.answered(z); found {
		return cells, nil
	}
	if b == nil {
		b = new(side11.New(z.Position(g.size, rules.Black)))
	}
	r := g.solver.Solve(ctx, b, 0, &g.expanded)
	if err := ctx.Err(); err != nil {
		return set{}, err
	} else if !blackWins(&r) {
		return set{}, fmt.Errorf("with the move, Black loses\n%v", z.Position(g.size, rules.Black))
	}
	z.Cells = needs(z, b, &r)
	// Work counts a position only where it was first met, so it is but a hint.
	if uint64(r.Work) <= 16*g.leafNodes && (b.Empty.Empty() || solvesAfresh(ctx, g.size, z, g.leafNodes) > 0) {
		return z.Cells, g.add(strategy.Claim{Zone: z, Leaf: true})
	}
	next := *b
	next.Play(int(r.Proof.Move))
	return z.Cells.With(int(r.Proof.Move)), g.hold(ctx, z.Black(int(r.Proof.Move)), &next)
}

// reply is a move of White's that the solver has refuted.
type reply struct {
	cell  int
	board side11.Board
	needs set
	work  uint32
}

// ranked returns some moves, the likeliest first.
func (g *grower) ranked(b *side11.Board, moves set) []uint8 {
	ranked := make([]uint8, moves.Count())
	if b.Empty.Empty() {
		b = new(side11.Unfilled(rules.NewPosition(g.size)))
	}
	g.solver.Threads[0].Guide.Evaluate(b).Rank(ranked, moves)
	return ranked
}

// refuted returns the fewest and cheapest of the known refutations that do as much as all.
func (g *grower) refuted(z strategy.Zone, b *side11.Board) (replies []reply) {
	open := z.Cells
	for _, cell := range g.ranked(b, b.Empty) {
		next := *b
		next.Play(int(cell))
		if r, _ := g.solver.Known(&next); blackWins(&r) {
			if cells := needs(strategy.Zone{Cells: side11.Cells(g.size).AndNot(z.Stones)}, &next, &r); cells.Within(z.Cells) {
				replies, open = append(replies, reply{int(cell), next, cells, r.Work}), open.And(cells)
			}
		}
	}
	slices.SortStableFunc(replies, func(a, b reply) int { return cmp.Compare(a.work, b.work) })
	for i := len(replies) - 1; i >= 0; i-- {
		others := z.Cells
		for k := range replies {
			if k != i {
				others = others.And(replies[k].needs)
			}
		}
		if others == open {
			replies = slices.Delete(replies, i, i+1)
		}
	}
	slices.Reverse(replies)
	return replies
}

// hold proves a zone with White to move, within its own cells.
func (g *grower) hold(ctx context.Context, z strategy.Zone, b *side11.Board) error {
	open := z.Cells
	for _, r := range g.refuted(z, b) {
		if open.Within(r.needs) {
			continue
		}
		cells, err := g.answer(ctx, strategy.Zone{Stones: z.Stones, Cells: r.needs}, &r.board)
		if err != nil {
			return err
		}
		open = open.And(cells)
	}
	// The solver left these out for its connections, or as inferior. A claim takes no such
	// theory on trust, except that a stone can be killed.
	for _, cell := range g.ranked(b, open) {
		if after := z.White(int(cell)); open.Has(int(cell)) && after.Reaching(g.size, z).Empty() {
			cells, err := g.answer(ctx, after, nil)
			if err != nil {
				return err
			}
			open = open.And(cells)
		}
	}
	return g.add(strategy.Claim{Zone: z})
}
