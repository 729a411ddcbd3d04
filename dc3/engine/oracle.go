package engine

import (
	"cmp"
	"context"
	"slices"

	"bitply/dc3"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// consult answers from the tablebase. Only the choice among drawing moves has the deadline.
func (e *Engine) consult(ctx, unhurried context.Context, tb *tablebase.Tablebase, game *dc3.Game, limits Limits) Result {
	o, p := newOracle(unhurried, tb, game), game.Position()
	best, verdict := o.bestMoves(p)
	e.random.Shuffle(len(best), func(i, j int) { best[i], best[j] = best[j], best[i] })
	move := best[0]
	if !limits.NoTraps && verdict.Score == search.Draw && len(best) > 1 && o.score(p) == search.Draw {
		move = e.traps.Choose(ctx, tb, game, best)
	}
	r := lookedUp(move, verdict)
	for p = p.After(move); len(r.PV) < r.Score.Plies() && !p.Outcome().Over(); p = p.After(best[0]) {
		if best, verdict = o.bestMoves(p); !verdict.Exact {
			break
		}
		r.PV = append(r.PV, best[0])
	}
	r.Nodes = o.probes
	return r
}

// oracle corrects the tablebase for a game's history. A position seen twice is a
// draw, which can lengthen a win or undo it, but never shortens or makes one. So
// the tablebase's distance is a lower bound that guides a small proof search.
type oracle struct {
	ctx    context.Context
	tb     *tablebase.Tablebase
	game   *dc3.Game
	probes uint64
	scores map[dc3.Position]search.Score // a probe may search, and each depth asks again
	// nearest is the least distance of a twice-seen position that was not drawn
	// anyway. Best play from no further than that never meets one.
	nearest int
	known   map[dc3.Position]span
	gaveUp  bool
}

// span bounds the plies that a position takes to end, given the history.
type span struct{ moreThan, atMost int }

const (
	// never is over twice the longest win: one spoilt for so long counts as drawn.
	never = search.MaxPly
	// maxKnown bounds the proof search.
	maxKnown = 200_000
	// maxScores is how many probes are remembered. On 7x6, where one takes some 50 µs, it
	// bounds the proof search too, so that no move takes long.
	maxScores = 1500
)

func newOracle(ctx context.Context, tb *tablebase.Tablebase, game *dc3.Game) *oracle {
	o := &oracle{ctx: ctx, tb: tb, game: game, nearest: never, known: map[dc3.Position]span{}, scores: map[dc3.Position]search.Score{}}
	for p := range game.Repeated() {
		if score := o.score(p); score.Proved() {
			o.nearest = min(o.nearest, score.Plies())
		}
	}
	return o
}

func (o *oracle) draws(p dc3.Position) bool { return o.game.Occurrences(p) >= 2 }

func (o *oracle) score(p dc3.Position) search.Score {
	o.probes++
	score, met := o.scores[p]
	if !met {
		score, _ = o.tb.Probe(p) // Search asks at the end whether any probe failed
		if len(o.scores) < maxScores {
			o.scores[p] = score
		}
	}
	return score
}

// bestMoves returns the best result in a live position, and the moves that share it.
func (o *oracle) bestMoves(p dc3.Position) ([]dc3.Move, Verdict) {
	all, scores := p.AppendMoves(nil), map[dc3.Move]search.Score{}
	for _, move := range all {
		scores[move] = o.score(p.After(move)).Parent()
	}
	repeats := func(m dc3.Move) bool { return o.draws(p.After(m)) }
	endsWithin := func(plies int) func(dc3.Move) bool {
		return func(m dc3.Move) bool { return o.endsWithin(p.After(m), scores[m].Plies()-1, plies-1) }
	}
	highest := func(moves []dc3.Move) []dc3.Move {
		best := slices.MaxFunc(moves, func(a, b dc3.Move) int { return cmp.Compare(scores[a], scores[b]) })
		return those(moves, func(m dc3.Move) bool { return scores[m] == scores[best] })
	}

	if wins := those(all, func(m dc3.Move) bool { return scores[m].IsWin() && !repeats(m) }); len(wins) > 0 {
		for plies := 1; plies < never && !o.gaveUp; plies += 2 {
			if fastest := those(wins, endsWithin(plies)); len(fastest) > 0 {
				return fastest, Verdict{search.Win(plies), true}
			}
		}
		// The history spoils the win, or may. These moves still cannot lose.
		return highest(wins), Verdict{search.Draw, !o.gaveUp}
	}
	// A move that holds by itself beats a repetition, which a judge may not call.
	if holds := those(all, func(m dc3.Move) bool { return !scores[m].IsLoss() }); len(holds) > 0 {
		return holds, Verdict{search.Draw, true}
	}
	if offered := those(all, repeats); len(offered) > 0 {
		return highest(offered), Verdict{search.Draw, true}
	}
	for plies := 2; plies < never && !o.gaveUp; plies += 2 {
		left := slices.DeleteFunc(slices.Clone(all), endsWithin(plies))
		if len(left) == 0 {
			return all, Verdict{search.Loss(plies), true}
		}
		all = left
	}
	return highest(all), Verdict{search.Draw, !o.gaveUp}
}

func those(moves []dc3.Move, keep func(dc3.Move) bool) []dc3.Move {
	return slices.DeleteFunc(slices.Clone(moves), func(m dc3.Move) bool { return !keep(m) })
}

// endsWithin reports whether the tablebase's winner still wins within plies.
// The distance is the tablebase's; it is odd if the mover is that winner.
func (o *oracle) endsWithin(p dc3.Position, distance, plies int) bool {
	if distance > plies || o.draws(p) {
		return false
	} else if distance <= o.nearest {
		return true
	}
	s := cmp.Or(o.known[p], span{atMost: never})
	if plies <= s.moreThan || plies >= s.atMost {
		return plies >= s.atMost
	}
	spent := len(o.known) > maxKnown || p.Board() == dc3.Large && len(o.scores) == maxScores
	if o.gaveUp = o.gaveUp || spent || o.tb.Err() != nil || o.ctx.Err() != nil; o.gaveUp {
		return false
	}

	// The attacker needs one move that ends in time, and the defender one that does not.
	attacking := distance%2 == 1
	var buffer [dc3.MaxMoves]dc3.Move
	ends := attacking == slices.ContainsFunc(p.AppendMoves(buffer[:0]), func(m dc3.Move) bool {
		score := o.score(p.After(m))
		return (score.IsLoss() || !attacking) && o.endsWithin(p.After(m), score.Plies(), plies-1) == attacking
	})
	if ends {
		s.atMost = plies
	} else {
		s.moreThan = plies
	}
	o.known[p] = s
	return ends
}
