package review

import (
	"context"
	"slices"

	"bitply/hex/analysis"
	"bitply/hex/internal/tree"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/search"
)

// lookAgain is the stage that searches deeper round each move that may have lost so many points.
func lookAgain(points int, time float64, playouts uint64, done float64) stage {
	return stage{
		func(w *reviewer, i int, verdicts []verdict) bool { return w.doubts(i, &verdicts[i], points) },
		func(w *reviewer, ctx context.Context, a analyst, i int) { w.look(ctx, a.part(3), i, points) },
		time, playouts, done,
	}
}

// doubts reports whether a mark may hang on a deeper search, or a proof is near.
func (w *reviewer) doubts(i int, v *verdict, points int) bool {
	t := w.turns[i]
	f := w.found[t.before]
	_, tried := f.rivals[t.Ply]
	switch {
	case v.proved():
		return false
	case t.Kind.GivesUp():
		return v.before > search.Draw
	case v.before.IsWin() || v.after.IsLoss():
		return true
	case t.exempt():
		return false
	case tried:
		return v.drop() >= points
	}
	// The search's own choice is in doubt too, if the game went on to show it worse than it seemed.
	return max(v.drop(), percent(f.Score)-percent(v.after)) >= nearInaccuracy
}

// look searches the positions after and before a move, and then tries its rivals, for as long as the doubt lasts.
func (w *reviewer) look(ctx context.Context, a analyst, i, points int) {
	t := w.turns[i]
	if !t.Kind.GivesUp() && !w.verdict(i).after.Proved() && w.deepen(ctx, a, t.after) {
		w.followGame(ctx, a.fraction(4), i+1)
	}
	if v := w.verdict(i); !w.doubts(i, &v, points) || v.before.Proved() {
		return
	}
	w.deepen(ctx, a, t.before)
	f := w.found[t.before]
	if v := w.verdict(i); !v.before.Proved() && !t.Kind.GivesUp() && !t.Kind.IsSwap() && !t.anchored(f.Result) {
		if rivals := w.tryRivals(ctx, a, i, v.after); ctx.Err() == nil {
			f.rivals[t.Ply] = rivals
		}
	}
}

// followGame searches the next few positions again, for as long as the game goes as the engine
// expects. The last search has left most of its playouts there, so little effort brings them up to date.
func (w *reviewer) followGame(ctx context.Context, a analyst, from int) {
	for i := from; i < min(from+4, len(w.turns)); i++ {
		t := w.turns[i]
		next := w.found[t.after]
		if t.before != w.turns[i-1].after || t.Kind != record.Stone || w.found[t.before].Move != t.Cell || next.stage == w.stage || next.Score.Proved() {
			return
		}
		w.keep(ctx, t.after, w.examine(ctx, a, t.after), next.stage)
	}
}

// tryRivals puts the best of the moves that were not played on trial, and then the next if that one fails.
func (w *reviewer) tryRivals(ctx context.Context, a analyst, i int, played search.Score) (rivals []analysis.Candidate) {
	const most, failure = 3, 10 // rivals; points that one loses on trial
	t := w.turns[i]
	own, banned := stones(w.found[t.before].Candidates), rules.Cells{}.With(t.Cell)
	if len(own) == 0 {
		return nil
	}
	for rival := own[0]; len(rivals) < most && ctx.Err() == nil; banned = banned.With(rival.Move) {
		if banned.Has(rival.Move) {
			rest := a.fraction(2)
			rest.limits.Banned = banned
			r := w.examine(ctx, rest, question{t.before.Position, t.before.opens()})
			if len(r.Candidates) == 0 || banned.Has(r.Move) || r.Source == "rules" && !r.Score.IsWin() { // no other move matters
				break
			}
			if rival = r.Candidates[0]; !rival.Score.IsWin() {
				rival.Score = min(rival.Score, own[0].Score)
			}
		}
		claim := percent(rival.Score)
		rival = w.trial(ctx, a.fraction(4), i, rival, percent(played)+nearInaccuracy)
		if rivals = append(rivals, rival); rival.Score.IsWin() {
			w.keep(ctx, t.before, analysis.Result{Move: rival.Move, Score: rival.Score, PV: rival.PV, Candidates: []analysis.Candidate{rival}}, w.stage)
		}
		if percent(rival.Score) > claim-failure || claim < percent(played)+nearInaccuracy {
			break
		}
	}
	return rivals
}

// margin is bounded, so that a hasty review still marks the clearest mistakes.
func margin(playouts uint64) search.Score { return search.Score(tree.Margin(max(playouts, 64))) }

// trial gives a rival the hindsight that the played move has. It plays two replies further,
// each both as the engine would and as the opponent did in the game, since what refuted one
// move often refutes the other. The rival is worth the lowest score of any of these positions,
// less its margin. The trial ends once that is below so many points.
func (w *reviewer) trial(ctx context.Context, a analyst, i int, rival analysis.Candidate, least int) analysis.Candidate {
	q, line := w.turns[i].before.after(rival.Move), []rules.Cell{rival.Move}
	lower := func(score search.Score, r analysis.Result) {
		if score = guess(guess(score) - margin(r.Playouts)); score < rival.Score {
			rival.Score, rival.PV = score, slices.Concat(line, r.PV)
		}
	}
	for next := i + 1; next <= i+3 && !rival.Score.Proved() && percent(rival.Score) >= least; next += 2 {
		r := w.examine(ctx, a, q)
		if len(line) == 1 && r.Score.Proved() {
			return analysis.Candidate{Move: rival.Move, Score: r.Score.Parent(), Visits: rival.Visits, PV: line}
		} else if lower(r.Score.Parent(), r); r.Score.Proved() || len(r.PV) == 0 || percent(rival.Score) < least {
			break
		}
		reply, answer := r.Move, w.examine(ctx, a, q.after(r.Move))
		if next < len(w.turns) {
			if t := w.turns[next]; t.Kind == record.Stone && t.Player == q.Turn() && t.Cell != reply && t.before.Size() == q.Size() && q.Empty().Has(t.Cell) {
				if other := w.examine(ctx, a, q.after(t.Cell)); other.Score < answer.Score {
					reply, answer = t.Cell, other
				}
			}
		}
		line = append(line, reply)
		if lower(answer.Score, answer); answer.Score.Proved() || len(answer.PV) == 0 {
			break
		}
		q, line = q.after(reply).after(answer.Move), append(line, answer.Move)
	}
	return rival
}
