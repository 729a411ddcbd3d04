package main

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"bitply/hex/internal/board"
	"bitply/hex/internal/cellset"
	"bitply/hex/internal/solver"
	"bitply/hex/internal/strategy"
	"bitply/hex/rules"
)

var tables = sync.Pool{New: func() any { return new([2 << 20]byte) }}

// solvesAfresh returns 1 more than the expansions that a new solver takes to win a zone
// with Black to move, or 0 if it does not within a limit.
func solvesAfresh(ctx context.Context, size rules.Size, z strategy.Zone, limit uint64) uint64 {
	memory := tables.Get().(*[2 << 20]byte)
	defer tables.Put(memory)
	clear(memory[:])
	b := board.New(z.Position(size, rules.Black))
	if r := solver.New(solver.Options{Threads: 1, Memory: memory[:]}).Solve(ctx, &b, limit, nil); blackWins(&r) {
		return r.Expanded + 1
	}
	return 0
}

// proof is a strategy, as it is checked.
type proof struct {
	size   rules.Size
	claims []strategy.Claim
}

// answer returns the index of the first claim that wins a zone with Black to move, or -1.
func (p *proof) answer(z strategy.Zone) int {
	// Most need no dead stone, which is slow to look for.
	for _, plain := range []bool{true, false} {
		i := slices.IndexFunc(p.claims, func(c strategy.Claim) bool {
			if plain && !c.All().Within(z.All()) || !c.Stones.AndNot(z.Stones).Rest().Empty() {
				return false
			}
			return c.Leaf && z.Within(p.size, c.Zone) || !c.Leaf && !z.Reaching(p.size, c.Zone).Empty()
		})
		if i >= 0 {
			return i
		}
	}
	return -1
}

// openReplies returns White's moves in a zone that no claim answers.
func (p *proof) openReplies(z strategy.Zone) (names []string) {
	for cell := range z.Cells.Cells() {
		if p.answer(z.White(cell)) < 0 {
			names = append(names, p.size.Name(board.Cell(cell)))
		}
	}
	return names
}

// check tests one claim, given all the others, and returns the expansions of a leaf.
func (p *proof) check(ctx context.Context, c strategy.Claim, limit uint64) (nodes uint64, err error) {
	if c.Leaf {
		if nodes = solvesAfresh(ctx, p.size, c.Zone, limit); nodes == 0 {
			return 0, fmt.Errorf("with the move, Black does not win within %d nodes on\n%v", limit, c.Position(p.size, rules.Black))
		}
		return nodes - 1, nil
	}
	if first, last := (&board.Board{Size: p.size}).Edges(rules.Black); !cellset.Joins(first, last, c.All()) {
		return 0, fmt.Errorf("a claim is false, since White has won on\n%v", c.Position(p.size, rules.White))
	}
	if open := p.openReplies(c.Zone); len(open) > 0 {
		return 0, fmt.Errorf("nothing answers White's %v on\n%v", open, c.Position(p.size, rules.White))
	}
	return 0, nil
}

// verify checks some claims, and returns each one's expansions.
func (p *proof) verify(ctx context.Context, claims []strategy.Claim, limit uint64, threads int, progress func(done int)) ([]uint64, error) {
	nodes := make([]uint64, len(claims))
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(threads)
	for i := 0; i < len(claims) && ctx.Err() == nil; i++ {
		group.Go(func() (err error) {
			nodes[i], err = p.check(ctx, claims[i], limit)
			progress(int(done.Add(1)))
			return err
		})
	}
	return nodes, group.Wait()
}

// needed returns the claims that a zone with White to move rests on, in their order.
func (p *proof) needed(root strategy.Zone) (claims []strategy.Claim) {
	used := make([]bool, len(p.claims))
	for left := []strategy.Zone{root}; len(left) > 0; left = left[1:] {
		for cell := range left[0].Cells.Cells() {
			if i := p.answer(left[0].White(cell)); i >= 0 && !used[i] {
				if used[i] = true; !p.claims[i].Leaf {
					left = append(left, p.claims[i].Zone)
				}
			}
		}
	}
	for i, c := range p.claims {
		if used[i] && c.Zone != root {
			claims = append(claims, c)
		}
	}
	return claims
}
