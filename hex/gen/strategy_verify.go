package gen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"bitply/hex/internal/core/side11"
	"bitply/hex/internal/strategy"
	"bitply/hex/rules"
)

var tables = sync.Pool{New: func() any { return new([4 << 20]byte) }}

// solvesAfresh returns 1 more than the expansions that a new solver takes to win a zone
// with Black to move, or 0 if it does not within a limit.
func solvesAfresh(ctx context.Context, size rules.Size, z strategy.Zone, limit uint64) uint64 {
	memory := tables.Get().(*[4 << 20]byte)
	defer tables.Put(memory)
	clear(memory[:])
	b := side11.New(z.Position(size, rules.Black))
	if r := side11.NewSolver(side11.Options{Threads: 1, Memory: memory[:]}).Solve(ctx, &b, limit, nil); blackWins(&r) {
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
			names = append(names, p.size.Name(side11.Cell(cell)))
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
	if first, last := side11.Edges(p.size, rules.Black); !first.HexJoins(last, c.All()) {
		return 0, fmt.Errorf("a claim is false, since White has won on\n%v", c.Position(p.size, rules.White))
	}
	if open := p.openReplies(c.Zone); len(open) > 0 {
		return 0, fmt.Errorf("nothing answers White's %v on\n%v", open, c.Position(p.size, rules.White))
	}
	return 0, nil
}

// Verify checks a file's claims from the rules: all of them, or if sample is not 0, so many that
// are drawn at random, the same each time. It returns a summary.
func (j *Strategy) Verify(ctx context.Context, path string, sample int) (string, error) {
	claims, err := read(path, j.Start.Size())
	if err != nil {
		return "", err
	} else if len(claims) == 0 {
		return "", errors.New(path + " has no claims")
	}
	p, chosen := proof{j.Start.Size(), claims}, slices.Clone(claims)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(chosen), func(i, k int) { chosen[i], chosen[k] = chosen[k], chosen[i] })
	chosen = chosen[:min(cmp.Or(sample, len(chosen)), len(chosen))]
	nodes := make([]uint64, len(chosen))
	var leaves, total atomic.Uint64
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(j.Threads)
	for i := 0; i < len(chosen) && running.Err() == nil; i++ {
		group.Go(func() (err error) {
			if nodes[i], err = p.check(running, chosen[i], LimitNodes); chosen[i].Leaf {
				leaves.Add(1)
				total.Add(nodes[i])
			}
			return err
		})
		if (i+1)%5000 == 0 {
			log.Printf("%d of %d claims", i+1, len(chosen))
		}
	}
	if err := group.Wait(); ctx.Err() != nil || err != nil {
		return "", cmp.Or(ctx.Err(), err)
	} else if open := p.openReplies(strategy.ZoneOf(j.Start)); len(open) > 0 {
		return "", fmt.Errorf("%d first replies are open: %v", len(open), open)
	}
	return fmt.Sprintf("%d of %d claims hold. %d are leaves, which took %d nodes, and at most %d.\nEvery first reply is answered.",
		len(chosen), len(claims), leaves.Load(), total.Load(), slices.Max(nodes)), nil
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
