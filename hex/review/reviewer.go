package review

import (
	"context"
	"maps"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
)

// candidates is the most moves that are offered beside the one played.
const candidates = 4

// reviewer is a review at work.
type reviewer struct {
	Options
	engine *engine.Engine
	game   *record.Game
	start  time.Time
	turns  []turn
	found  map[question]finding
	stage  int          // the index in stages
	taken  map[int]bool // the moves that this stage has worked on, since their positions were last searched
	done   float64
}

// finding is the latest search of a position.
type finding struct {
	analysis.Result
	stage int
	// rivals holds the moves that have been put on trial since, by the move that was played.
	rivals map[record.Ply][]analysis.Candidate
}

// stage is one round of work on each move that it wants.
type stage struct {
	wants func(w *reviewer, i int, verdicts []verdict) bool // nil for the moves that have no verdict
	work  func(w *reviewer, ctx context.Context, a analyst, i int)
	// time is its part of the time that is left, and playouts multiplies the limit on those.
	time     float64
	playouts uint64
	done     float64 // the progress at its end
}

// A move is looked at again if it may have lost so many points, which is somewhat short of a mark.
const nearInaccuracy, nearMistake = 8, 15

func stages() []stage {
	return []stage{
		{nil, (*reviewer).survey, 0.25, 1, 0.25},
		{(*reviewer).provable, (*reviewer).prove, 0.6, 8, 0.3},
		lookAgain(nearInaccuracy, 0.45, 2, 0.6),
		lookAgain(nearMistake, 0.95, 8, 0.97),
		{(*reviewer).unexplained, (*reviewer).explain, 1, 1, 1},
	}
}

// Game reviews a game from its last move to its first, so that the engine's graph and
// proofs of later positions serve the earlier ones. If ctx ends, it returns what it has.
func Game(ctx context.Context, e *engine.Engine, g *record.Game, options Options) *Review {
	options.Swap = options.Swap || firstSwap(g) < g.Len()
	w := &reviewer{Options: options, engine: e, game: g, start: time.Now(), turns: turnsOf(g, options.Swap), found: map[question]finding{}}
	for i, s := range stages() {
		w.stage = i
		w.run(ctx, s)
	}
	return &Review{game: g, swap: w.Swap, moves: w.verdicts(), stopped: ctx.Err() != nil}
}

// run works on the last move that is waiting, in an equal share of the time. Each answer may
// change which others are wanted.
func (w *reviewer) run(ctx context.Context, s stage) {
	start, limit, from := time.Now(), time.Duration(s.time*float64(timeLeft(w.Time, w.start))), w.done
	w.taken = map[int]bool{}
	for steps := 0; ctx.Err() == nil; steps++ {
		verdicts, last, waiting := w.verdicts(), 0, 0
		for i := range w.turns {
			if !w.taken[i] && (s.wants == nil && i < len(w.turns)-len(verdicts) || s.wants != nil && s.wants(w, i, verdicts)) {
				last, waiting = i, waiting+1
			}
		}
		if steps > 0 && w.Partial != nil {
			w.Partial(&Review{game: w.game, swap: w.Swap, moves: verdicts, stopped: true, running: true})
		}
		if waiting == 0 {
			w.done = s.done
			w.progress(w.done)
			return
		} else if steps > 0 {
			w.done = max(w.done, from+(s.done-from)*float64(steps)/float64(steps+waiting))
			w.progress(w.done)
		}
		limits := analysis.Limits{Time: timeLeft(limit, start), Playouts: s.playouts * w.Playouts, Exhaustive: true, Candidates: candidates}
		s.work(w, ctx, analyst{w.engine, limits}.part(waiting), last)
		w.taken[last] = true
	}
}

// verdict is for the stages after the first, when every move has one.
func (w *reviewer) verdict(i int) verdict { return w.verdicts()[i] }

func (w *reviewer) survey(ctx context.Context, a analyst, i int) {
	if _, known := w.found[w.turns[i].after]; !known {
		a = a.part(2)
	}
	w.deepen(ctx, a, w.turns[i].after)
	w.deepen(ctx, a, w.turns[i].before)
}

// solvable says that the solver is likely to settle a position within seconds.
func solvable(q question) bool { return q.Empty().Count() <= 50 && !q.opens() }

func (w *reviewer) provable(i int, verdicts []verdict) bool {
	return !verdicts[i].proved() && solvable(w.turns[i].after)
}

func (w *reviewer) prove(ctx context.Context, a analyst, i int) {
	start := time.Now()
	if !w.verdict(i).after.Proved() {
		w.deepen(ctx, a, w.turns[i].after)
	}
	if a.limits.Time = timeLeft(a.limits.Time, start); !w.verdict(i).before.Proved() {
		w.deepen(ctx, a, w.turns[i].before)
	}
}

// deepen searches a position of the game, unless it is proved or this stage has searched it.
func (w *reviewer) deepen(ctx context.Context, a analyst, q question) (searched bool) {
	if f, known := w.found[q]; known && (f.stage == w.stage || f.Score.Proved()) {
		return false
	}
	return w.keep(ctx, q, w.examine(ctx, a, q), w.stage)
}

// keep replaces what was found in a position, unless ctx has cut the search short.
func (w *reviewer) keep(ctx context.Context, q question, r analysis.Result, stage int) (kept bool) {
	if ctx.Err() != nil {
		return false
	}
	w.found[q] = finding{r, stage, map[record.Ply][]analysis.Candidate{}}
	maps.DeleteFunc(w.taken, func(i int, _ bool) bool { return w.turns[i].before == q })
	return true
}

// examine answers a question within the review's time.
func (w *reviewer) examine(ctx context.Context, a analyst, q question) analysis.Result {
	start := time.Now()
	a.limits.Time = min(a.limits.Time, timeLeft(w.Time, w.start))
	// The solver alone is quicker, and it does not look for the best of losing moves.
	if solvable(q) && !q.swap && a.limits.Playouts == 0 && a.limits.Banned.Empty() {
		limited, cancel := context.WithTimeout(ctx, a.limits.Time*7/8)
		r := w.engine.Prove(limited, q.Position, analysis.Job{})
		if cancel(); r.Score.Proved() {
			if len(r.PV) > 0 {
				r.Candidates = []analysis.Candidate{{Move: r.Move, Score: r.Score, PV: r.PV}}
			}
			return r
		}
		a.limits.Time = timeLeft(a.limits.Time, start)
	}
	return a.search(ctx, q)
}

// unexplained wants the marked moves that a proof has left without a line.
func (w *reviewer) unexplained(i int, verdicts []verdict) bool {
	return verdicts[i].mark != unmarked && (verdicts[i].before.IsWin() || verdicts[i].after.IsLoss())
}

func (w *reviewer) explain(ctx context.Context, a analyst, i int) {
	// The verdict is in, so a game that was soon proved should not take all its time for this.
	a.limits.Time = min(a.part(2).limits.Time, w.Time/50)
	for _, q := range []question{w.turns[i].after, w.turns[i].before} {
		if f := w.found[q]; f.Score.IsWin() && f.stage < w.stage && len(f.Candidates) > 0 {
			a.explain(ctx, q, &f.Result)
			f.PV, f.stage = f.Candidates[0].PV, w.stage
			w.found[q] = f
		}
	}
}
