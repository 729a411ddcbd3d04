// Package timeman is Hex's time manager. It decides how long a move may take, when to
// stop sooner, what share goes to the solver, and what happens if the engine is late.
package timeman

import (
	"cmp"
	"context"
	"math"
	"time"

	"bitply/hex/internal/tuning"
	"bitply/hex/rules"
)

// Decided reports whether a search that began at start can stop, because the playouts
// that still fit before ctx's deadline cannot make up the best move's lead. A small
// board is searched until it is proved, since that may overturn any lead.
func Decided(ctx context.Context, start time.Time, playouts, lead uint64, emptyCells int) bool {
	deadline, timed := ctx.Deadline()
	if forced := lead == math.MaxUint64; forced || !timed || emptyCells <= solvableCells {
		return forced && emptyCells > solvableCells
	}
	const leastPlayouts = 64 // before which the rate is a guess
	rate := float64(playouts) / time.Since(start).Seconds()
	return playouts >= leastPlayouts && float64(lead) > rate*time.Until(deadline).Seconds()
}

// Playouts returns about how many fit before ctx's deadline and within a limit, which is
// 0 for none. With neither, it is as for a tournament move.
func Playouts(ctx context.Context, limit uint64, threads int, size rules.Size) uint64 {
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

// Most positions with so few empty cells are solved within a tournament move.
const solvableCells = 50

// SolverShare returns how many positions the solver may expand for each visit that the
// search gives a position below the root. Proofs come soonest where the game is one-sided
// or late.
func SolverShare(p *tuning.Parameters, emptyCells int, valueLogit float64) float64 {
	return min(float64(p.SolverShare)*lopsided(p, valueLogit)*math.Pow(60/float64(emptyCells), float64(p.SolverLate)), 1)
}

// RootSolverShare is SolverShare for the root, where a proof settles the move. Its share
// grows with the visits, since a few hundred expansions seldom prove anything, and grows
// again where the result is clear, since more playouts then add little.
func RootSolverShare(p *tuning.Parameters, emptyCells int, valueLogit float64, visits int) float64 {
	const most = 4 // which leaves the search about a tenth of the time
	if emptyCells <= solvableCells {
		return most
	}
	return min(min(max(float64(visits)/250, 4), 16)*lopsided(p, valueLogit)*SolverShare(p, emptyCells, valueLogit), most)
}

func lopsided(p *tuning.Parameters, valueLogit float64) float64 {
	const surest = 6 // beyond which the network's logits mean little
	return math.Exp(float64(p.SolverLopsided) * min(math.Abs(valueLogit), surest))
}

// AlphaBetaSolverPart is the part of a move that the solver takes before alpha-beta, which
// has no visits to share it out by. An expansion costs about three playouts.
func AlphaBetaSolverPart(p *tuning.Parameters, emptyCells int, valueLogit float64) float64 {
	cost := 3 * RootSolverShare(p, emptyCells, valueLogit, math.MaxInt32)
	return min(cost/(1+cost), 0.7)
}

// Parts of the time that is left.
const (
	// SwapPart goes to solving the first stone, before the choice of whether to swap.
	SwapPart = 0.5
	// LeafPart goes to a leaf of the built-in proof. One thread needs half of it.
	LeafPart = 0.5
	// ResistPart goes, in a lost position, to finding the move that is hardest to refute.
	ResistPart = 0.8
)

// Part returns a part of ctx's time and of a limit on nodes, which is 0 for none. With
// neither limit it is a part of ten seconds.
func Part(ctx context.Context, nodes uint64, part float64) (context.Context, context.CancelFunc, uint64) {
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
