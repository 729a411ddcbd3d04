package engine

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"bitply/hex/analysis"
	"bitply/hex/rules"
	"bitply/search"
)

// swapPlayouts bounds a decision that is given no limit.
const swapPlayouts = 2000

// bounded applies the limit on time to ctx, and returns the limit on playouts, or 0 for none.
func bounded(ctx context.Context, limits analysis.Limits) (context.Context, context.CancelFunc, uint64) {
	ctx, cancel := search.Within(ctx, limits.Time)
	if _, timed := ctx.Deadline(); !timed {
		return ctx, cancel, cmp.Or(limits.Playouts, limits.Nodes, swapPlayouts)
	}
	return ctx, cancel, cmp.Or(limits.Playouts, limits.Nodes)
}

// weigh searches a position for its score alone, with a part of the time and the playouts.
func (e *Engine) weigh(ctx context.Context, p rules.Position, playouts uint64, part float64) analysis.Result {
	ctx, cancel, playouts := partOf(ctx, playouts, part)
	defer cancel()
	t := e.newThought(p, analysis.Limits{Playouts: playouts, Exhaustive: true, Analyse: true})
	t.weighs = true
	return t.think(ctx)
}

// Swaps reports whether the second player should take over the one stone on the board,
// because the book or the search prefers Black. It leaves half of the time for the move.
func (e *Engine) Swaps(ctx context.Context, p rules.Position, limits analysis.Limits) bool {
	ctx, cancel, playouts := bounded(ctx, limits)
	defer cancel()
	if r, found := e.allowedBook(p.WithTurn(rules.White), rules.Cells{}); found {
		return r.Score < 0
	}
	return e.weigh(ctx, p.WithTurn(rules.White), playouts, swapPart).Score < 0
}

// firstStones returns the network's view of each first stone that is not the half turn of
// an earlier one.
func (e *Engine) firstStones(size rules.Size) []analysis.Candidate {
	stones := e.Evaluate(rules.NewPosition(size))
	return stones[:(len(stones)+1)/2]
}

// Fairest returns the five unproved stones of a swap map that come nearest to an even game,
// but not the same after a 180-degree rotation.
func Fairest(stones []analysis.Candidate) []analysis.Candidate {
	stones = slices.DeleteFunc(slices.Clone(stones[:(len(stones)+1)/2]), func(c analysis.Candidate) bool { return c.Score.Proved() })
	slices.SortStableFunc(stones, NearerEven)
	return stones[:min(len(stones), 5)]
}

// NearerEven orders first stones, the fairest first.
func NearerEven(a, b analysis.Candidate) int {
	return cmp.Compare(max(a.Score, -a.Score), max(b.Score, -b.Score))
}

// SwapOpening returns a first stone that comes near to an even game, which is all
// that the swap rule allows the first player. Limits.Progress hears of the best so far.
func (e *Engine) SwapOpening(ctx context.Context, size rules.Size, limits analysis.Limits) rules.Cell {
	ctx, cancel, playouts := bounded(ctx, limits)
	defer cancel()
	// Scores this close tell little apart, so chance decides, unless the answer must repeat.
	// The book's are within 5 percentage points, so that no review marks the stone.
	stones, shortlist, closeScores := Fairest(e.BookStones(size)), 1, 40
	if len(stones) == 0 {
		stones, shortlist, closeScores = e.firstStones(size), 16, 140
	}
	luck := map[rules.Cell]search.Score{}
	for i := 0; i < len(stones) && playouts == 0; i++ {
		luck[stones[i].Move] = search.Score(e.random.IntN(closeScores))
	}
	unevenness := func(c analysis.Candidate) search.Score { return max(c.Score, -c.Score) + luck[c.Move] }
	// Sequential halving: each round has an equal share, and keeps the more even half.
	for keep := min(shortlist, len(stones)); ; keep = (keep + 1) / 2 {
		slices.SortStableFunc(stones, func(a, b analysis.Candidate) int { return cmp.Compare(unevenness(a), unevenness(b)) })
		if stones = stones[:keep]; limits.Progress != nil {
			limits.Progress(analysis.Result{Move: stones[0].Move, Score: stones[0].Score, PV: []rules.Cell{stones[0].Move}, Source: "search"})
		}
		if keep == 1 || ctx.Err() != nil {
			return stones[0].Move
		}
		rounds := bits.Len(uint(keep - 1))
		for i := range stones {
			part := 1 / float64(rounds*keep-i)
			r := e.weigh(ctx, rules.NewPosition(size).After(stones[i].Move), playouts, part)
			if playouts > 0 {
				playouts = max(playouts-min(r.Playouts, playouts), 1)
			}
			// Against a perfect opponent all proved stones are alike, so the guess still ranks them.
			if !r.Score.Proved() && r.Playouts > 0 {
				stones[i].Score = -r.Score
			}
		}
	}
}

// SwapMap returns Black's score after each first stone, row by row, from the book if it has them.
// Otherwise the limits are for each search, and a stone shares one with its half turn. If ctx ends,
// the stones that are left have the network's score and no Visits. Done, if not nil, counts the searches.
func (e *Engine) SwapMap(ctx context.Context, size rules.Size, limits analysis.Limits, done func(searches, of int)) []analysis.Candidate {
	if stones := e.BookStones(size); stones != nil {
		return stones
	}
	stones := e.firstStones(size)
	for i := 0; i < len(stones) && ctx.Err() == nil; i++ {
		c := &stones[i]
		limited, cancel, playouts := bounded(ctx, limits)
		r := e.weigh(limited, rules.NewPosition(size).After(c.Move), playouts, 1)
		if cancel(); r.Playouts > 0 || r.Score != search.Draw {
			c.Score, c.Visits, c.PV = r.Score.Parent(), int(r.Playouts), append(c.PV, r.PV...)
		}
		if done != nil {
			done(i+1, len(stones))
		}
	}
	for i := size.Cells().Count()/2 - 1; i >= 0; i-- {
		stones = append(stones, rotated(size, stones[i]))
	}
	return stones
}
