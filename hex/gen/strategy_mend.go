package gen

import (
	"context"
	"log"
	"slices"

	"bitply/hex/internal/core/side11"
	"bitply/hex/internal/strategy"
)

// Mend replaces each leaf that takes the solver more than limit nodes by easier claims. A change
// to the solver or its network leaves a few such. The file is rewritten after each.
func (j *Strategy) Mend(ctx context.Context, path string, limit uint64) error {
	claims, err := read(path, j.Start.Size())
	if err != nil {
		return err
	}
	g := &grower{size: j.Start.Size(), leafNodes: j.LeafNodes, claims: slices.Clone(claims), keep: func(strategy.Claim) error { return nil }}
	g.solver = side11.NewSolver(side11.Options{Threads: j.Threads, Memory: make([]byte, 64<<20)})
	for i, c := range claims {
		if err := ctx.Err(); err != nil {
			return err
		} else if !c.Leaf || solvesAfresh(ctx, g.size, c.Zone, limit) > 0 {
			continue
		}
		log.Printf("mending claim %d of %d", i+1, len(claims))
		g.claims = slices.DeleteFunc(g.claims, func(other strategy.Claim) bool { return other == c })
		if _, err := g.answer(ctx, c.Zone, nil); err != nil {
			return err
		} else if err := j.write(path, g.claims); err != nil {
			return err
		}
	}
	return nil
}
