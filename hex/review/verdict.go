package review

import (
	"cmp"
	"slices"

	"bitply/hex/analysis"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/search"
)

type mark int

const (
	unmarked mark = iota
	inaccuracy
	mistake
	blunder
)

// marks holds the percentage points that a move must lose to get each mark, and how that is written.
var marks = [...]struct {
	threshold         int
	name, plural, sgf string
}{
	inaccuracy: {10, "inaccuracy", "inaccuracies", "DO[]"},
	mistake:    {20, "mistake", "mistakes", "BM[1]"},
	blunder:    {30, "blunder", "blunders", "BM[2]"},
}

func (m mark) String() string { return marks[m].name }

// verdict is what is known of one move, for its player.
type verdict struct {
	record.Ply
	number int
	// side is the colour that the player ends the game with, which only swap-sides changes.
	side          rules.Player
	position      rules.Position // before the move
	before, after search.Score
	mark          mark
	exempt        bool // only a proof could have marked it
	// others holds the candidates that were not played. If better is set, the first has the chance before the move.
	others []analysis.Candidate
	better bool
	chosen bool         // the move is the engine's choice
	reply  []rules.Cell // the line that is expected after the move
}

func (v *verdict) name() string { return v.Name(v.position.Size()) }

func (v *verdict) proved() bool { return v.before.Proved() && v.after.Proved() }

// drop is the difference of the two percentages that a reader sees.
func (v *verdict) drop() int { return percent(v.before) - percent(v.after) }

// verdicts judges the moves that have been searched, which are the last ones. A position is worth
// the better of the played move, as the rest of the game shows it, and the best of its rivals.
func (w *reviewer) verdicts() (list []verdict) {
	follows := func(i int) bool { return i < len(w.turns) && w.turns[i].before == w.turns[i-1].after }
	traded := false // the players end the game with each other's colours
	for i, t := range slices.Backward(w.turns) {
		before, known := w.found[t.before]
		after, knownAfter := w.found[t.after]
		if !known || !knownAfter {
			break
		}
		if follows(i+1) && !w.turns[i+1].Kind.GivesUp() {
			after.Result = list[len(list)-1].outlook()
		}
		v := t.judge(before, after.Result)
		v.number, v.side = i+1, t.Player
		if traded = traded != (t.Kind == record.SwapSides); traded {
			v.side = t.Player.Other()
		}
		list = append(list, v)
	}
	slices.Reverse(list)
	for j := range list {
		v := &list[j]
		t := w.turns[v.number-1]
		if j > 0 && follows(v.number-1) && !list[j-1].Kind.GivesUp() && t.Player == t.before.Turn() {
			v.settle(list[j-1].after.Parent())
		}
		t.grade(v)
	}
	return list
}

// outlook is what hindsight says of the position before the move.
func (v *verdict) outlook() analysis.Result {
	r := analysis.Result{Score: v.before}
	if v.rivalled() {
		r.PV = v.others[0].PV
	} else if v.Kind == record.Stone || v.Kind == record.SwapPieces {
		r.PV = append([]rules.Cell{v.Cell}, shorten(v.reply)...)
	}
	return r
}

// rivalled reports whether the position owes its score to another move than the one played.
func (v *verdict) rivalled() bool {
	return len(v.others) > 0 && chance(v.others[0].Score) >= chance(v.before) && chance(v.before) > chance(v.after)
}

// anchored reports whether a search's result is the book's on a first stone, which only a proof overrules.
func (t turn) anchored(before analysis.Result) bool {
	return before.Source == "book" && t.before.Size().Cells().AndNot(t.before.Empty()).Count() <= 1
}

// stones returns a copy of the candidates without the swap.
func stones(list []analysis.Candidate) []analysis.Candidate {
	return slices.DeleteFunc(slices.Clone(list), func(c analysis.Candidate) bool { return c.Move == swapMove })
}

// judge gives a move its two scores and its rivals.
func (t turn) judge(before finding, after analysis.Result) verdict {
	v := verdict{Ply: t.Ply, position: t.before.Position, before: before.Score, after: after.Score.Parent(), reply: after.PV, exempt: t.exempt()}
	v.chosen = len(before.PV) > 0 && before.Move == t.Cell && t.Kind != record.Pass && !t.Kind.GivesUp()
	own, searched := stones(before.Candidates), before.Score
	if t.before.maySwap() && len(own) > 0 {
		searched = own[0].Score
	}
	switch {
	case t.Kind.GivesUp() && t.Player != t.before.Turn():
		v.before, v.after, v.reply = before.Score.Parent(), lost, nil
	case t.Kind.GivesUp():
		v.after, v.reply, v.others = lost, nil, slices.Clone(before.Candidates)
	case t.Kind.IsSwap() && t.before.maySwap():
		// The player could have kept the very position that the opponent now has.
		if v.before = max(v.after, after.Score); len(after.PV) > 0 {
			stay := analysis.Candidate{Score: after.Score, PV: after.PV}
			if t.Kind == record.SwapPieces {
				stay.PV = swapOf(t.after.Size(), after).PV[1:]
			}
			stay.Move = stay.PV[0]
			v.others = []analysis.Candidate{stay}
		}
	default:
		v.weigh(own, searched, before, t.anchored(before.Result))
		if t.before.opens() && v.after.IsLoss() {
			v.before = lost // with the swap rule every first stone loses to perfect play, proved or not
		} else if t.before.maySwap() {
			r := v.outlook()
			r.Playouts, r.Candidates = before.Playouts, v.others
			weighSwap(t.before, &r)
			v.before, v.others = r.Score, r.Candidates
		}
	}
	return v
}

// weigh compares the played move with the stones that a search has found, and with its score for the position.
func (v *verdict) weigh(own []analysis.Candidate, searched search.Score, before finding, anchored bool) {
	rivals, tried := before.rivals[v.Ply]
	v.others = slices.Clone(rivals)
	slices.SortStableFunc(v.others, func(a, b analysis.Candidate) int { return cmp.Compare(b.Score, a.Score) })
	counts := len(rivals) > 0 // the first of the others is known well enough to give the position its score
	for i, c := range own {
		if c.Move == v.Cell {
			if c.Score.Proved() || i == 0 && anchored && !v.after.Proved() {
				v.after = c.Score
			}
		} else if !slices.ContainsFunc(rivals, func(r analysis.Candidate) bool { return r.Move == c.Move }) &&
			(c.Visits*50 >= own[0].Visits || searched.Proved() || anchored) { // a few playouts mean little
			counts = counts || !tried && len(v.others) == 0 && c.Visits*10 >= own[0].Visits
			v.others = append(v.others, c)
		}
	}
	if anchored && !v.after.Proved() {
		v.after = min(v.after, searched)
	}
	switch v.before = v.after; {
	case searched.IsLoss():
		v.before, v.after = lost, lost
	case searched.IsWin() || v.after.IsWin():
		v.before = won
	case counts:
		v.before = guess(max(v.after, v.others[0].Score))
	default:
		v.before = guess(v.after)
	}
}

// settle takes the score that the move before has left, where a proof or the book has overruled hindsight.
func (v *verdict) settle(score search.Score) {
	switch {
	case v.before.Proved() || score == v.before:
	case v.Kind.GivesUp():
		v.before = score
	case score.IsLoss():
		v.before, v.after = lost, lost
	case score.IsWin():
		// No move is known to win, so none can be blamed for failing to.
		if percent(won)-percent(v.after) < marks[inaccuracy].threshold {
			v.before = won
		}
	case v.rivalled() && score > v.after:
		v.before, v.others[0].Score = score, score
	case !v.after.Proved():
		v.before, v.after = score, score
	}
}

// grade marks a move by its two chances, and sees that no other number contradicts them.
func (t turn) grade(v *verdict) {
	switch {
	case t.Kind == record.Forfeit || t.bargains:
	case v.before.IsWin() && v.after.IsLoss():
		v.mark = blunder
	case !v.exempt:
		for v.mark = blunder; v.mark > unmarked && v.drop() < marks[v.mark].threshold; {
			v.mark--
		}
	}
	if v.before.IsLoss() {
		v.others, v.chosen = nil, false
	}
	v.better = v.rivalled() && v.drop() > 0 && (!t.Kind.GivesUp() || v.mark != unmarked)
	v.chosen, v.others = v.chosen && !v.better, v.others[:min(len(v.others), candidates)]
	for i := range v.others {
		if !v.before.IsWin() {
			v.others[i].Score = min(v.others[i].Score, v.before)
		}
		if !v.better && !t.Kind.GivesUp() && !v.others[i].Score.Proved() && !v.after.Proved() {
			v.others[i].Score = min(v.others[i].Score, v.after)
		}
	}
}
