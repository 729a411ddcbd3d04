package review

import (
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
	// others holds the candidates that were not played. If better is set, the first is the engine's choice.
	others []analysis.Candidate
	better bool
	chosen bool         // the move is the engine's choice
	reply  []rules.Cell // the line that is expected after the move
}

func (v *verdict) name() string { return v.Name(v.position.Size()) }

func (v *verdict) proved() bool { return v.before.Proved() && v.after.Proved() }

// drop is the difference of the two percentages that a reader sees.
func (v *verdict) drop() int { return percent(v.before) - percent(v.after) }

func (w *reviewer) judge(t turn) verdict { return t.judge(w.found[t.before], w.found[t.after]) }

// judge compares the searches of the positions before and after the move.
func (t turn) judge(before, after analysis.Result) verdict {
	v := verdict{Ply: t.Ply, position: t.before.Position, before: before.Score, after: after.Score.Parent(), reply: after.PV}
	if t.Kind.GivesUp() {
		if v.after, v.reply = lost, nil; t.Player != t.before.Turn() {
			v.before, before.Candidates = before.Score.Parent(), nil
		}
	}
	for i, c := range before.Candidates {
		if c.Move != t.Cell || t.Kind == record.Pass || t.Kind.GivesUp() {
			v.others = append(v.others, c)
		} else if v.chosen = i == 0; c.Score.Proved() {
			v.after = c.Score
		}
	}
	switch {
	case t.before.opens() && v.after.IsLoss():
		// With the swap rule every first stone loses to perfect play, proved or not.
		v.before = lost
	case v.before.IsLoss():
		v.after = lost
	case v.after.IsWin():
		v.before = won
	}
	if v.before.IsLoss() {
		v.others, v.chosen = nil, false
	}
	v.mark = t.grade(&v)
	v.better = !v.chosen && len(v.others) > 0 && v.drop() > 0 && (!t.Kind.GivesUp() || v.mark != unmarked)
	// A move of a few playouts has a chance that means little.
	if len(v.others) > 0 && !v.before.Proved() && !t.before.opens() {
		first := before.Candidates[0]
		v.others = slices.DeleteFunc(v.others, func(c analysis.Candidate) bool { return c.Move != first.Move && c.Visits*50 < first.Visits })
	}
	return v
}

func (t turn) grade(v *verdict) mark {
	switch {
	case t.Kind == record.Forfeit || t.bargains:
		return unmarked
	case v.before.IsWin() && v.after.IsLoss():
		return blunder
	case v.proved() || v.chosen:
		return unmarked
	case t.Kind == record.Resign && v.before > search.Draw && !t.before.opens():
		return blunder
	case t.Kind == record.Resign:
		return unmarked
	case t.Kind == record.Stone && !t.before.swap && v.position.Blank():
		// Few records say whether the swap rule applied, and under it a weak first stone is right.
		return unmarked
	}
	m := blunder
	for m > unmarked && v.drop() < marks[m].threshold {
		m--
	}
	return m
}
