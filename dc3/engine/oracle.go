package engine

import (
	"context"
	"slices"

	"bitply/dc3"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// oracle corrects the tablebase for a game's history. A position seen twice is a
// draw, which can lengthen a win or undo it, but never shortens or makes one. So
// the tablebase's distance is a lower bound that guides a small proof search.
type oracle struct {
	ctx    context.Context
	tb     *tablebase.Tablebase
	game   *dc3.Game
	err    error // the first failed probe; results after it mean nothing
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
	if score, met := o.scores[p]; met {
		return score
	}
	score, err := o.tb.Probe(p)
	if o.err == nil {
		o.err = err
	}
	if len(o.scores) < maxScores {
		o.scores[p] = score
	}
	return score
}

// bestMoves returns the moves that share the best result in a live position.
func (o *oracle) bestMoves(p dc3.Position) []Candidate {
	var all []Candidate // with the tablebase's own scores
	for _, move := range p.AppendMoves(nil) {
		all = append(all, Candidate{move, Verdict{o.score(p.After(move)).Parent(), true}})
	}
	repeats := func(m Candidate) bool { return o.draws(p.After(m.Move)) }
	endsWithin := func(plies int) func(Candidate) bool {
		return func(m Candidate) bool { return o.endsWithin(p.After(m.Move), m.Score.Plies()-1, plies-1) }
	}

	if wins := those(all, func(m Candidate) bool { return m.Score.IsWin() && !repeats(m) }); len(wins) > 0 {
		for plies := 1; plies < never && !o.gaveUp; plies += 2 {
			if fastest := those(wins, endsWithin(plies)); len(fastest) > 0 {
				return judged(fastest, Verdict{search.Win(plies), true})
			}
		}
		// The history spoils the win, or may. These moves still cannot lose.
		return judged(highest(wins), Verdict{search.Draw, !o.gaveUp})
	}
	// A move that holds by itself beats a repetition, which a judge may not call.
	if holds := those(all, func(m Candidate) bool { return !m.Score.IsLoss() }); len(holds) > 0 {
		return judged(holds, Verdict{search.Draw, true})
	}
	if offered := those(all, repeats); len(offered) > 0 {
		return judged(highest(offered), Verdict{search.Draw, true})
	}
	for plies := 2; plies < never && !o.gaveUp; plies += 2 {
		left := slices.DeleteFunc(slices.Clone(all), endsWithin(plies))
		if len(left) == 0 {
			return judged(all, Verdict{search.Loss(plies), true})
		}
		all = left
	}
	return judged(highest(all), Verdict{search.Draw, !o.gaveUp})
}

// endsWithin reports whether the tablebase's winner still wins within plies.
// The distance is the tablebase's; it is odd if the mover is that winner.
func (o *oracle) endsWithin(p dc3.Position, distance, plies int) bool {
	if distance > plies || o.draws(p) {
		return false
	}
	if distance <= o.nearest {
		return true
	}
	s, met := o.known[p]
	if !met {
		s.atMost = never
	}
	if plies <= s.moreThan || plies >= s.atMost {
		return plies >= s.atMost
	}
	spent := len(o.known) > maxKnown || p.Board() == dc3.Large && len(o.scores) == maxScores
	if o.gaveUp = o.gaveUp || o.err != nil || spent || o.ctx.Err() != nil; o.gaveUp {
		return false
	}

	attacking := distance%2 == 1
	ends := !attacking
	var buffer [dc3.MaxMoves]dc3.Move
	for _, move := range p.AppendMoves(buffer[:0]) {
		next := p.After(move)
		score := o.score(next)
		if attacking && !score.IsLoss() {
			continue
		}
		if o.endsWithin(next, score.Plies(), plies-1) == attacking {
			ends = attacking
			break
		}
	}
	if ends {
		s.atMost = plies
	} else {
		s.moreThan = plies
	}
	o.known[p] = s
	return ends
}

func those(moves []Candidate, keep func(Candidate) bool) []Candidate {
	return slices.DeleteFunc(slices.Clone(moves), func(m Candidate) bool { return !keep(m) })
}

func highest(moves []Candidate) []Candidate {
	best := search.Loss(0)
	for _, m := range moves {
		best = max(best, m.Score)
	}
	return those(moves, func(m Candidate) bool { return m.Score == best })
}

func judged(moves []Candidate, v Verdict) []Candidate {
	for i := range moves {
		moves[i].Verdict = v
	}
	return moves
}
