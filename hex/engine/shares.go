package engine

import (
	"cmp"
	"context"
	"math"
	"time"

	"bitply/hex/internal/tree"
	"bitply/hex/rules"
)

// decided reports whether a search that began at start can stop, because the playouts
// that still fit before ctx's deadline cannot make up the best move's lead. A small
// board is searched until it is proved, since that may overturn any lead.
func decided(ctx context.Context, start time.Time, playouts, lead uint64, emptyCells int) bool {
	deadline, timed := ctx.Deadline()
	if forced := lead == math.MaxUint64; forced || !timed || emptyCells <= tree.SolvableCells {
		return forced && emptyCells > tree.SolvableCells
	}
	const leastPlayouts = 64 // before which the rate is a guess
	rate := float64(playouts) / time.Since(start).Seconds()
	return playouts >= leastPlayouts && float64(lead) > rate*time.Until(deadline).Seconds()
}

// fittingPlayouts returns about how many fit before ctx's deadline and within a limit, which is
// 0 for none. With neither, it is as for a tournament move.
func fittingPlayouts(ctx context.Context, limit uint64, threads int, size rules.Size) uint64 {
	const cellsPerSecond = 200_000 // of the large network, on one thread with AVX2
	left := 3 * time.Second
	if deadline, timed := ctx.Deadline(); timed {
		left = max(time.Until(deadline), 0)
	} else if limit > 0 {
		return limit
	}
	fit := uint64(left.Seconds() * float64(cellsPerSecond*threads/size.Cells().Count()))
	return min(fit, cmp.Or(limit, fit))
}

// Parts of the time that is left.
const (
	// swapPart goes to solving the first stone, before the choice of whether to swap.
	swapPart = 0.5
	// leafPart goes to a leaf of the built-in proof. One thread needs half of it.
	leafPart = 0.5
	// resistPart goes, in a lost position, to finding the move that is hardest to refute.
	resistPart = 0.8
)

// partOf returns a part of ctx's time and of a limit on nodes, which is 0 for none. With
// neither limit it is a part of ten seconds.
func partOf(ctx context.Context, nodes uint64, part float64) (context.Context, context.CancelFunc, uint64) {
	if nodes > 0 {
		nodes = uint64(part*float64(nodes)) + 1
	}
	left := 10 * time.Second
	if deadline, timed := ctx.Deadline(); timed {
		left = time.Until(deadline)
	} else if nodes > 0 {
		return ctx, func() {}, nodes
	}
	ctx, cancel := context.WithTimeout(ctx, time.Duration(part*float64(left)))
	return ctx, cancel, nodes
}
