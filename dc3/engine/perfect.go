package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"bitply/dc3"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// consult answers from the tablebase. Only the choice among drawing moves has the deadline.
func (e *Engine) consult(ctx, unhurried context.Context, tb *tablebase.Tablebase, game *dc3.Game) (Result, error) {
	o := newOracle(unhurried, tb, game)
	best := o.bestMoves(game.Position())
	if o.err != nil {
		return Result{}, o.err
	}
	e.random.Shuffle(len(best), func(i, j int) { best[i], best[j] = best[j], best[i] })
	a := Result{Verdict: best[0].Verdict, Move: best[0].Move, FromTablebase: true}
	if a.Score == search.Draw && len(best) > 1 && o.score(game.Position()) == search.Draw {
		var err error
		if a.Move, err = e.traps.choose(ctx, tb, game, best); err != nil {
			return Result{}, err
		}
	}
	a.PV = []dc3.Move{a.Move}
	for p := game.Position().After(a.Move); len(a.PV) < a.Score.Plies() && !p.Outcome().Over() && o.err == nil; {
		next := o.bestMoves(p)[0]
		if !next.Exact {
			break
		}
		a.PV, p = append(a.PV, next.Move), p.After(next.Move)
	}
	a.Nodes = o.probes
	return a, o.err
}

// Candidates returns what each legal move leads to, best first. Without a
// tablebase it searches each move, with an equal share of the time.
func (e *Engine) Candidates(ctx context.Context, game *dc3.Game, limits Limits) []Candidate {
	moves := game.Position().AppendMoves(nil)
	limits.Progress = nil
	if limits.Time > 0 {
		limits.Time = limits.Time/time.Duration(max(len(moves), 1)) + 1
	}
	if limits.Depth > 1 {
		limits.Depth--
	}
	var verdicts []Candidate
	next := game.Clone()
	for _, move := range moves {
		_ = next.Play(move) // legal, being the position's own
		reply := e.Search(ctx, next, limits)
		next.Undo()
		verdicts = append(verdicts, Candidate{move, Verdict{reply.Score.Parent(), reply.Exact}})
	}
	slices.SortStableFunc(verdicts, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
	return verdicts
}
