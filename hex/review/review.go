// Package review tells a player what the engine makes of a game, a position or an empty
// board, with or without the swap rule.
package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
)

// Options bounds a review or a swap map. It needs Time or Playouts, and may have both.
type Options struct {
	Time     time.Duration // for all the searches together
	Playouts uint64        // for each search
	// Swap says that the game had the swap rule. So does a swap in its record.
	Swap bool
	// Progress, if not nil, hears what part of the work is done, from 0 to 1.
	Progress func(done float64)
	// Partial, if not nil, hears the review so far whenever a move gets or changes its verdict.
	// The last moves come first. It may keep each Review, and use it on another goroutine.
	Partial func(*Review)
}

func (o Options) progress(done float64) {
	if o.Progress != nil {
		o.Progress(done)
	}
}

// Review is the verdict on a game's moves.
type Review struct {
	game *record.Game
	swap bool
	// moves ends with the game's last. It lacks the first ones if the review was stopped.
	moves []verdict
	// stopped says that the work was cut short, so that even the moves it has may lack their second look.
	stopped bool
	running bool // the work goes on; stopped is set too
}

// Unreviewed returns how many of the first moves have no verdict, because the review was stopped.
func (r *Review) Unreviewed() int { return r.game.Len() - len(r.moves) }

// Stopped says what the review lacks if it was cut short, and is otherwise nil.
func (r *Review) Stopped() error {
	if r.Unreviewed() > 0 {
		return fmt.Errorf("stopped, so the review starts at move %d", r.Unreviewed()+1)
	} else if r.stopped {
		return errors.New("stopped before the second look at the marks")
	}
	return nil
}

// candidates is the most moves that are offered beside the one played.
const candidates = 4

// turn is a move between its two questions. They differ from the game's positions where
// stones are set up between moves, or where a player moves twice.
type turn struct {
	record.Ply
	before, after question
	// bargains says that a swap comes later than the usual rule allows, so that a weak move may be right.
	bargains bool
}

func turnsOf(g *record.Game, swap bool) []turn {
	turns, swapped := make([]turn, g.Len()), firstSwap(g)
	if swapped < g.Len() && !g.PositionAt(swapped).WithTurn(g.Ply(swapped).Player).Swappable() {
		swap = false
	}
	for i := range turns {
		ply, p := g.Ply(i), g.PositionAt(i)
		if !ply.Kind.GivesUp() {
			p = p.WithTurn(ply.Player)
		}
		before := ask(p, swap && i <= swapped)
		if _, over := p.Winner(); ply.Kind.IsSwap() && !over && !before.swap {
			before.swap = !p.Blank()
			for j := range i {
				turns[j].bargains = turns[j].Kind == record.Stone
			}
		}
		turns[i] = turn{Ply: ply, before: before, after: ask(played(p, ply), before.opens())}
		if ply.Kind.GivesUp() {
			turns[i].after = before
		}
	}
	return turns
}

type reviewer struct {
	Options
	engine *engine.Engine
	game   *record.Game
	start  time.Time
	turns  []turn
	found  map[question]analysis.Result
}

// Game reviews a game from its last move to its first, so that the engine's graph and
// proofs of later positions serve the earlier ones. If ctx ends, it returns what it has.
func Game(ctx context.Context, e *engine.Engine, g *record.Game, options Options) *Review {
	options.Swap = options.Swap || firstSwap(g) < g.Len()
	w := reviewer{options, e, g, time.Now(), turnsOf(g, options.Swap), map[question]analysis.Result{}}
	// The passes end at these parts of the time. Each gets what the last has left over.
	const surveyed, checked = 0.7, 0.95
	w.pass(ctx, 0, surveyed, w.unknown, w.examine)
	w.pass(ctx, surveyed, checked, w.doubtful, w.examine)
	w.pass(ctx, checked, 1, w.unexplained, w.explain)
	return w.review(ctx.Err() != nil)
}

func (w *reviewer) review(stopped bool) *Review {
	r := &Review{game: w.game, swap: w.Swap, stopped: stopped}
	traded := false // the players end the game with each other's colours
	for i, t := range slices.Backward(w.turns) {
		if len(w.unknown(t)) > 0 {
			break
		}
		v := w.judge(t)
		v.number, v.side = i+1, t.Player
		if traded = traded != (t.Kind == record.SwapSides); traded {
			v.side = t.Player.Other()
		}
		r.moves = append(r.moves, v)
	}
	slices.Reverse(r.moves)
	return r
}

// pass works once on each question that a turn wants, last turn first, in equal shares of
// the time. An answer may change what the earlier turns want.
func (w *reviewer) pass(ctx context.Context, from, to float64, wants func(turn) []question, work func(context.Context, analyst, question)) {
	done := map[question]bool{}
	for i, t := range slices.Backward(w.turns) {
		for _, q := range wants(t) {
			if done[q] || ctx.Err() != nil {
				continue
			}
			waiting := map[question]bool{q: true}
			for _, earlier := range w.turns[:i+1] {
				for _, q := range wants(earlier) {
					if !done[q] {
						waiting[q] = true
					}
				}
			}
			limits := analysis.Limits{Playouts: w.Playouts, Exhaustive: true, Candidates: candidates}
			limits.Time = timeLeft(time.Duration(to*float64(w.Time)), w.start)
			work(ctx, analyst{w.engine, limits}.part(len(waiting)), q)
			done[q] = true
			if w.inherit(t); w.Partial != nil {
				r := w.review(true)
				r.running = true
				w.Partial(r)
			}
		}
		if w.inherit(t); ctx.Err() == nil {
			w.progress(to - (to-from)*float64(i)/float64(len(w.turns)))
		}
	}
}

// unknown returns a turn's questions that have no answer yet.
func (w *reviewer) unknown(t turn) []question {
	return slices.DeleteFunc([]question{t.after, t.before}, func(q question) bool {
		_, known := w.found[q]
		return known
	})
}

// solvable says that the solver is likely to settle a position within seconds.
func solvable(q question) bool { return q.Empty().Count() <= 50 && !q.opens() }

// doubtful returns the questions on which a mark hangs, or whose proof is near.
func (w *reviewer) doubtful(t turn) []question {
	if len(w.unknown(t)) > 0 {
		return nil
	}
	v := w.judge(t)
	matters := v.drop() >= marks[inaccuracy].threshold || v.before.IsWin() || v.after.IsLoss()
	return slices.DeleteFunc([]question{t.after, t.before}, func(q question) bool {
		return w.found[q].Score.Proved() || !matters && !solvable(q)
	})
}

// unexplained returns the questions of a marked move that a proof has left without a line.
func (w *reviewer) unexplained(t turn) []question {
	if len(w.unknown(t)) > 0 || w.judge(t).mark == unmarked {
		return nil
	}
	return slices.DeleteFunc([]question{t.after, t.before}, func(q question) bool { return !w.found[q].Score.IsWin() })
}

// examine answers a question, unless ctx cuts it short.
func (w *reviewer) examine(ctx context.Context, a analyst, q question) {
	start := time.Now()
	// The solver alone is quicker, and it does not look for the best of losing moves.
	if solvable(q) && !q.swap && a.limits.Playouts == 0 {
		limited, cancel := context.WithTimeout(ctx, a.limits.Time*7/8)
		r := w.engine.Prove(limited, q.Position, analysis.Job{})
		if cancel(); r.Score.Proved() {
			if len(r.PV) > 0 {
				r.Candidates = []analysis.Candidate{{Move: r.Move, Score: r.Score, PV: r.PV}}
			}
			w.found[q] = r
			return
		}
		a.limits.Time = timeLeft(a.limits.Time, start)
	}
	if r := a.search(ctx, q); ctx.Err() == nil {
		w.found[q] = r
	}
}

func (w *reviewer) explain(ctx context.Context, a analyst, q question) {
	// The verdict is in, so a game that was soon proved should not take all its time for this.
	a.limits.Time = min(a.limits.Time, w.Time/50)
	r := w.found[q]
	if a.explain(ctx, q, &r); len(r.Candidates) > 0 {
		r.PV = r.Candidates[0].PV
	}
	w.found[q] = r
}

// inherit proves a position won if the move that was played in it is proved to win.
func (w *reviewer) inherit(t turn) {
	before, known := w.found[t.before]
	if !known || before.Score.Proved() || !w.found[t.after].Score.IsLoss() || t.Kind == record.Pass || t.Kind.GivesUp() {
		return
	}
	best := candidate(t.Cell, w.found[t.after])
	before.Move, before.Score, before.PV = best.Move, best.Score, best.PV
	before.Candidates = slices.Insert(slices.DeleteFunc(before.Candidates, func(c analysis.Candidate) bool { return c.Move == best.Move }), 0, best)
	w.found[t.before] = before
}
