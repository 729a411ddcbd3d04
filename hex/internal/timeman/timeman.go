// Package timeman is Hex's time manager. It decides how long a move may take, when to
// stop sooner, what share goes to the solver, and what happens if the engine is late.
package timeman

import (
	"cmp"
	"context"
	"log"
	"math"
	"runtime/debug"
	"sync/atomic"
	"time"

	"bitply/hex/internal/tuning"
	"bitply/hex/rules"
)

// Allowance returns a move's part of the time that is left for the whole game.
func Allowance(left time.Duration, emptyCells int) time.Duration {
	return left / time.Duration(emptyCells/4+4) // games end with about half the board empty
}

// Plan holds the moments of one move.
type Plan struct {
	// Stop is when thinking ends. Saving the state takes about 1% of the move after it.
	Stop time.Time
	// Watchdog is when the best move so far is given, whatever the engine is doing.
	Watchdog time.Time
}

// NewPlan returns the plan for a move that must be answered by deadline. The reserve
// covers the process's start and end, the state file and, where the move is long enough
// to spare that, a busy machine's time slice.
func NewPlan(deadline time.Time) Plan {
	left := time.Until(deadline)
	reserve := min(8*time.Millisecond+left/30, left/5, 80*time.Millisecond)
	return Plan{Stop: deadline.Add(-reserve), Watchdog: deadline.Add(-reserve / 3)}
}

// Lenient holds the watchdog back until the engine can have looked at the position. It
// is for a controller whose clock has run out, and who would get any cell otherwise.
func (p Plan) Lenient() Plan {
	if look := time.Now().Add(30 * time.Millisecond); p.Watchdog.Before(look) {
		p.Watchdog = look
	}
	return p
}

// RequestPatience is how long to wait for a request, however near the deadline is.
func (p Plan) RequestPatience() time.Duration { return max(time.Until(p.Stop), 250*time.Millisecond) }

// DiskPatience is how long to wait for the state file before going on without it.
func (p Plan) DiskPatience() time.Duration { return time.Until(p.Stop) / 10 }

// Guard runs think in the background, with a context that ends at Stop. It returns
// when think does, or panics, or at the watchdog's moment. Done closes once think
// is over. A panic is logged with its stack.
func (p Plan) Guard(ctx context.Context, think func(context.Context)) (done <-chan struct{}) {
	over := make(chan struct{})
	go func() {
		ctx, cancel := context.WithDeadline(ctx, p.Stop)
		defer func() {
			if cause := recover(); cause != nil {
				log.Printf("the search failed: %v\n%s", cause, debug.Stack())
			}
			cancel()
			close(over)
		}()
		think(ctx)
	}()
	select {
	case <-over:
	case <-time.After(time.Until(p.Watchdog)):
	}
	return over
}

// Fallback is the move that the watchdog would give. Threads can share it.
type Fallback struct {
	allowed rules.Cells
	move    atomic.Value // of rules.Cell
}

// NewFallback starts from the rules alone: a win, a block, or any allowed cell.
func NewFallback(p rules.Position, allowed rules.Cells) *Fallback {
	f := &Fallback{allowed: allowed}
	for _, cells := range [...]rules.Cells{allowed, p.WinningCells(p.Turn().Other()), p.WinningCells(p.Turn())} {
		f.Offer(cells.And(allowed).First())
	}
	return f
}

// Offer takes a better move, if it is allowed.
func (f *Fallback) Offer(move rules.Cell) {
	if f.allowed.Has(move) {
		f.move.Store(move)
	}
}

// Move returns the last move that was taken.
func (f *Fallback) Move() rules.Cell {
	move, _ := f.move.Load().(rules.Cell)
	return move
}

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
