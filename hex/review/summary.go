package review

import (
	"fmt"
	"slices"

	"bitply/hex/record"
	"bitply/hex/rules"
)

// summary is a few sentences on the whole game. They hold none of the record's own text.
func (r *Review) summary() []string { return append(r.warning(), r.findings()...) }

// warning says what the review lacks, if anything.
func (r *Review) warning() []string {
	switch {
	case r.running:
		return []string{"The review is not finished, so its marks may change."}
	case r.Unreviewed() > 0:
		return []string{fmt.Sprintf("The review was stopped. It lacks the moves up to %d, and its marks are not confirmed.", r.Unreviewed())}
	case r.stopped:
		return []string{"The review was stopped before its marks were confirmed."}
	}
	return nil
}

func (r *Review) findings() []string {
	if r.running {
		return nil
	}
	lines := []string{r.outcome(), r.tally(rules.Black), r.tally(rules.White)}
	if !r.swap && r.game.PositionAt(0).Blank() {
		lines = append(lines, "The game is judged without the swap rule, so only a proof marks the first stone. If it had that rule, give -swap.")
	}
	return lines
}

func (r *Review) tally(side rules.Player) string {
	var counts [blunder + 1]int
	worst, most := "", 0
	for _, v := range r.moves {
		if v.side == side && v.mark != unmarked {
			if counts[v.mark]++; v.drop() >= most {
				worst, most = fmt.Sprintf(" The worst is move %d, %s.", v.number, v.name()), v.drop()
			}
		}
	}
	count := func(m mark) string {
		if counts[m] == 1 {
			return "1 " + m.String()
		}
		return fmt.Sprint(counts[m], " ", marks[m].plural)
	}
	return fmt.Sprintf("%s: %s, %s, %s.", title(side), count(blunder), count(mistake), count(inaccuracy)) + worst
}

// Decisive returns the number of the move that cost the loser the game, or 0 if there is none.
func (r *Review) Decisive() int {
	if v, _ := r.decisive(); v != nil {
		return v.number
	}
	return 0
}

// decisive returns the loser's move that lost the most for good, which leaves out what the winner
// gave back. A fatal move comes first: a mistake or a blunder with no lead after it.
func (r *Review) decisive() (costliest *verdict, fatal bool) {
	const even = 50
	winner, known := r.game.Result()
	most, later := 0, 0 // the highest cost, and the loser's highest chance from here on
	for i := len(r.moves) - 1; i >= 0 && known; i-- {
		v := &r.moves[i]
		if v.side == winner {
			later = max(later, 100-percent(v.after))
			continue
		}
		before := percent(v.before)
		if v.Kind.GivesUp() && before > even {
			return v, v.mark != unmarked
		} else if later = max(later, percent(v.after)); v.exempt && v.mark == unmarked {
			before = min(before, even)
		}
		cost, isFatal := before-later, v.mark >= mistake && later <= even
		if cost > 0 && !v.Kind.GivesUp() && (isFatal && !fatal || isFatal == fatal && cost > most) {
			costliest, fatal, most = v, isFatal, cost
		}
		later = max(later, percent(v.before))
	}
	return costliest, fatal
}

// outcome says who won, and where the game was lost.
func (r *Review) outcome() string {
	winner, known := r.game.Result()
	if !known {
		return "The game is unfinished."
	}
	text, loser := title(winner)+" won.", title(winner.Other())
	if slices.ContainsFunc(r.moves, func(v verdict) bool { return v.Kind == record.Forfeit && v.side != winner }) {
		text = title(winner) + " won by forfeit."
	}
	if last := len(r.moves) - 1; last >= 0 && !r.moves[last].Kind.GivesUp() {
		if v := r.moves[last]; v.side == winner && percent(v.after) < 50 || v.side != winner && percent(v.after) > 50 {
			return fmt.Sprintf("%s %s was still ahead after move %d.", text, loser, v.number)
		}
	}
	switch v, fatal := r.decisive(); {
	case v == nil && r.Unreviewed() > 0:
		return text
	case v == nil:
		return fmt.Sprintf("%s No move of %s's is to blame.", text, loser)
	case fatal && v.proved():
		return fmt.Sprintf("%s %s lost the game at move %d, %s, which turned a win into a loss.", text, loser, v.number, v.name())
	case fatal:
		return fmt.Sprintf("%s %s lost the game at move %d, %s: from %s to %s.", text, loser, v.number, v.name(), odds(v.before), odds(v.after))
	case v.Kind.GivesUp():
		return fmt.Sprintf("%s %s was still ahead when the game ended at move %d.", text, loser, v.number)
	default:
		return fmt.Sprintf("%s %s's costliest move was %d, %s: from %s to %s.", text, loser, v.number, v.name(), odds(v.before), odds(v.after))
	}
}
