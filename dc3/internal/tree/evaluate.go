package tree

import (
	"bitply/bitboard"
	"bitply/search"
)

// Evaluate implements [search.Game].
func (t *Tree) Evaluate(ply int) search.Score {
	own, other := &t.shapes[uint8(ply)], &t.shapes[uint8(ply+1)]
	free := t.free(own, other)
	if other.hasLine() || own.around&free == 0 {
		return search.Loss(0)
	}
	if own.wins|other.wins == 0 {
		return t.weigh(ply, own, other, free)
	}
	if t.seesWins && own.wins&free != 0 {
		return search.Win(1)
	}
	return t.guess(ply, own, other, free, forcedPlies)
}

const (
	// forcedPlies is how many forced blocks a tactical evaluation plays out.
	forcedPlies = 3
	// decided is the guess for a result that the heuristic sees but, not knowing
	// the history, cannot prove.
	decided = search.MaxGuess / 2
)

func (t *Tree) guess(ply int, own, other *shape, free bitboard.Set64, forced int) search.Score {
	if own.wins&free != 0 && t.tactical {
		return decided
	}
	if other.wins != 0 {
		from, to := safeMoves(own, other, free)
		switch from &= t.grid.Around(to); {
		case from == 0 && t.seesLosses && forced == forcedPlies:
			return search.Loss(2)
		case !t.tactical:
		case from == 0:
			return -decided
		case to != free && forced > 0:
			best := -decided
			for ; from != 0; from = from.Rest() {
				var moved shape
				t.measure(&moved, own.pieces^from&-from^to)
				best = max(best, -t.guess(ply+1, other, &moved, t.free(other, &moved), forced-1))
			}
			return best
		}
	}
	return t.weigh(ply, own, other, free) + search.Score(t.weights.Contact[0]*own.wins.Count()+t.weights.Contact[1]*other.wins.Count())
}

// weigh is the linear evaluation, but for the threats, which guess adds.
func (t *Tree) weigh(ply int, own, other *shape, free bitboard.Set64) search.Score {
	w := &t.weights.Contact
	return search.Score(int(own.worth-other.worth) + t.bonus[ply&1] +
		w[2]*(own.thirds&free).Count() + w[3]*(other.thirds&free).Count() +
		w[4]*(own.around&free).Count() + w[5]*(other.around&free).Count())
}
