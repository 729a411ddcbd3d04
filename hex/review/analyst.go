package review

import (
	"cmp"
	"context"
	"slices"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// question is a position, and whether the swap rule still bears on it.
type question struct {
	rules.Position
	swap bool
}

func (q question) opens() bool { return q.swap && q.Position == rules.NewPosition(q.Size()) }

func (q question) maySwap() bool { return q.swap && !q.opens() }

// ask drops the swap rule where it no longer matters, so that equal questions compare equal.
func ask(p rules.Position, swap bool) question {
	_, over := p.Winner()
	return question{p, !over && (question{p, swap}.opens() || swap && p.Swappable())}
}

// swapMove stands for swap-pieces in a line.
var swapMove = rules.NoCell

func (q question) after(move rules.Cell) question {
	return ask(played(q.Position, plyOf(q.Turn(), move)), q.opens())
}

func plyOf(player rules.Player, move rules.Cell) record.Ply {
	if move == swapMove {
		return record.Ply{Player: player, Kind: record.SwapPieces}
	}
	return record.Ply{Player: player, Cell: move}
}

// played returns the position after a move that is known to be legal.
func played(p rules.Position, ply record.Ply) rules.Position {
	p, _ = ply.After(p)
	return p
}

// firstSwap returns the index of the game's swap, or its length if it has none.
func firstSwap(g *record.Game) (i int) {
	for i < g.Len() && !g.Ply(i).Kind.IsSwap() {
		i++
	}
	return i
}

// listBreadth spreads a search enough to give the lesser moves of a list visits of their own.
const listBreadth = 0.5

func lastQuestion(g *record.Game, swap bool) question {
	return ask(g.Position(), swap && firstSwap(g) == g.Len())
}

// Analyze judges a game's last position, by the search and the book. It gives as many candidates
// as the limits ask for, even after a proof. With the swap rule, a first stone is worth what the
// opponent's choice of sides leaves of it, and NoCell in a line stands for swap-pieces.
// Limits.Progress hears answers of the same form. With no limit, it searches until a proof or the end of ctx.
func Analyze(ctx context.Context, e *engine.Engine, g *record.Game, limits analysis.Limits, swap bool) analysis.Result {
	start, q := time.Now(), lastQuestion(g, swap)
	if limits.Candidates > 1 {
		limits.Breadth = cmp.Or(limits.Breadth, listBreadth)
	}
	a := analyst{e, limits}
	r := a.search(ctx, q)
	if limits.Progress != nil {
		first := r
		first.Candidates = slices.Clone(r.Candidates)
		limits.Progress(first)
	}
	if limits.Candidates > 0 {
		a.limits.Time = timeLeft(limits.Time, start)
		a.explain(ctx, q, &r)
	}
	r.Elapsed = time.Since(start)
	return r
}

// timeLeft returns what remains of a limit, which is 0 only if there was none.
func timeLeft(limit time.Duration, start time.Time) time.Duration {
	if limit == 0 {
		return 0
	}
	return max(limit-time.Since(start), time.Millisecond)
}

// analyst is an engine with the limits for its next piece of work.
type analyst struct {
	engine *engine.Engine
	limits analysis.Limits
}

// part returns the analyst for one of so many equal parts of the time.
func (a analyst) part(parts int) analyst {
	if a.limits.Time > 0 {
		a.limits.Time = max(a.limits.Time/time.Duration(parts), time.Millisecond)
	}
	return a
}

// fraction is part for the playouts too.
func (a analyst) fraction(parts int) analyst {
	a.limits.Playouts = (a.limits.Playouts + uint64(parts) - 1) / uint64(parts)
	return a.part(parts)
}

// glance is the least search that gives a chance some meaning.
const glance = 16

// search is the engine's advice, with the swap rule.
func (a analyst) search(ctx context.Context, q question) analysis.Result {
	if q.opens() {
		return a.open(ctx, q)
	}
	finish := func(r analysis.Result) analysis.Result {
		r.Candidates = slices.DeleteFunc(r.Candidates, func(c analysis.Candidate) bool {
			return c.Move != r.Move && c.Visits == 0 && !c.Score.Proved()
		})
		if q.maySwap() {
			weighSwap(q, &r)
			r.Candidates = r.Candidates[:min(len(r.Candidates), a.limits.Candidates)]
		}
		return r
	}
	if progress := a.limits.Progress; progress != nil {
		a.limits.Progress = func(r analysis.Result) { progress(finish(r)) }
	}
	r := a.engine.Advise(ctx, q.Position, a.limits)
	if !r.Score.Proved() && max(r.Nodes, r.Playouts) < glance && a.limits.Playouts == 0 && a.limits.Depth == 0 && ctx.Err() == nil {
		a.limits.Time, a.limits.Playouts = 0, glance
		r = a.engine.Advise(ctx, q.Position, a.limits)
	}
	return finish(r)
}

// swapOf describes the swap. It hands the opponent the very same position, so the search of
// that position gives its score and its line too.
func swapOf(size rules.Size, stay analysis.Result) analysis.Candidate {
	swap := analysis.Candidate{Move: swapMove, Score: stay.Score.Parent(), Visits: int(stay.Playouts), PV: []rules.Cell{swapMove}}
	for _, cell := range stay.PV {
		swap.PV = append(swap.PV, size.Mirror(cell))
	}
	return swap
}

// weighSwap adds the swap to the moves of a search.
func weighSwap(q question, r *analysis.Result) {
	swap, place := swapOf(q.Size(), *r), len(r.Candidates)
	if swap.Score > r.Score {
		r.Move, r.Score, r.PV, place = swap.Move, swap.Score, swap.PV, 0
	} else if i := slices.IndexFunc(r.Candidates, func(c analysis.Candidate) bool { return c.Score < swap.Score }); i > 0 {
		place = i
	}
	r.Candidates = slices.Insert(r.Candidates, place, swap)
}

// open weighs the first stones that come nearest to an even game.
func (a analyst) open(ctx context.Context, q question) analysis.Result {
	start, wanted := time.Now(), max(a.limits.Candidates, 1)
	r, stones := analysis.Result{Source: "book"}, a.engine.BookStones(q.Size())
	var moves []rules.Cell
	if a.limits.Progress = nil; stones == nil {
		r.Source, stones = "search", a.engine.Evaluate(q.Position)
		moves = append(moves, a.engine.SwapOpening(ctx, q.Size(), a.part(2).limits))
	}
	stones = stones[:(len(stones)+1)/2] // the rest are the same turned round
	slices.SortStableFunc(stones, engine.NearerEven)
	for _, c := range stones {
		if len(moves) < wanted && !slices.Contains(moves, c.Move) {
			moves = append(moves, c.Move)
		}
	}
	a.limits.Time = timeLeft(a.limits.Time, start)
	if a.try(ctx, q, moves, &r); r.Nodes > 0 {
		r.Source = "search"
	}
	if len(r.Candidates) == 0 { // interrupted
		r.Candidates = []analysis.Candidate{{Move: moves[0], PV: moves[:1]}}
	}
	best := r.Candidates[0]
	r.Move, r.Score, r.PV, r.Depth = best.Move, best.Score, best.PV, len(best.PV)
	r.Candidates = r.Candidates[:min(len(r.Candidates), a.limits.Candidates)]
	return r
}

// trialPlayouts bounds the search of one move among several, where nothing else does.
const trialPlayouts = 2000

// try searches the position after each move, and sorts the moves into the result's candidates.
func (a analyst) try(ctx context.Context, q question, moves []rules.Cell, r *analysis.Result) {
	start, limit := time.Now(), a.limits.Time
	a.limits.Candidates, a.limits.Banned, a.limits.Progress = 0, rules.Cells{}, nil
	if limit == 0 && a.limits.Depth == 0 {
		a.limits.Playouts = cmp.Or(a.limits.Playouts, trialPlayouts)
	}
	for i, move := range moves {
		a.limits.Time = timeLeft(limit, start)
		reply := a.part(len(moves)-i).search(ctx, q.after(move))
		if ctx.Err() != nil {
			break
		}
		r.Nodes, r.Playouts = r.Nodes+reply.Nodes, r.Playouts+reply.Playouts
		r.Candidates = append(r.Candidates, candidate(move, reply))
	}
	slices.SortStableFunc(r.Candidates, func(a, b analysis.Candidate) int {
		return cmp.Compare(analysis.Chance(b.Score), analysis.Chance(a.Score))
	})
}

// candidate describes a move by the search of the position after it.
func candidate(move rules.Cell, reply analysis.Result) analysis.Candidate {
	return analysis.Candidate{Move: move, Score: reply.Score.Parent(), Visits: int(reply.Playouts), PV: append([]rules.Cell{move}, reply.PV...)}
}

// explain fills out the candidates, and the lines of proofs. A proof names only one move, and
// leaves time to search others. After any other search they get the network's guess.
func (a analyst) explain(ctx context.Context, q question, r *analysis.Result) {
	if len(r.Candidates) == 0 || len(r.Candidates) == a.limits.Candidates && !r.Score.Proved() {
		return
	}
	start := time.Now()
	others := slices.DeleteFunc(a.engine.Evaluate(q.Position), func(c analysis.Candidate) bool {
		return a.limits.Banned.Has(c.Move) || slices.ContainsFunc(r.Candidates, func(known analysis.Candidate) bool { return known.Move == c.Move })
	})
	slices.SortStableFunc(others, func(a, b analysis.Candidate) int { return cmp.Compare(b.Score, a.Score) })
	var moves []rules.Cell
	for _, c := range others[:min(len(others), a.limits.Candidates-len(r.Candidates))] {
		if r.Score.IsWin() {
			moves = append(moves, c.Move)
			continue
		}
		c.Score = min(c.Score, r.Score) // the search found no move better than its own
		r.Candidates = append(r.Candidates, c)
	}
	if !r.Score.Proved() {
		return
	}
	a.prolong(ctx, q, &r.Candidates[0], start)
	rest := a
	rest.limits.Time = timeLeft(a.limits.Time, start) * 3 / 4
	rest.try(ctx, q, moves, r)
	for i := 1; i < len(r.Candidates); i++ {
		a.prolong(ctx, q, &r.Candidates[i], start)
	}
}

// A proof's line is played out to provedLine moves, each of which must be proved within linePlayouts.
const provedLine, linePlayouts = 7, 200

// prolong plays out a proved move's line, while there is time and the proof is at hand.
func (a analyst) prolong(ctx context.Context, q question, c *analysis.Candidate, start time.Time) {
	if !c.Score.Proved() {
		return
	}
	// A search's own line may hold guesses for the winner, past the end of its graph's proof.
	c.PV = slices.Clone(c.PV[:1])
	for len(c.PV) < provedLine && ctx.Err() == nil && (a.limits.Time == 0 || time.Since(start) < a.limits.Time) {
		q = q.after(c.PV[len(c.PV)-1])
		r := analyst{a.engine, analysis.Limits{Playouts: linePlayouts, Exhaustive: true}}.search(ctx, q)
		if !r.Score.Proved() || len(r.PV) == 0 {
			return
		}
		c.PV = append(c.PV, r.Move)
	}
}
