package tree

import "bitply/search"

// Finish implements [search.Finisher].
func (t *Tree) Finish(ply, depth int, beta search.Score) (search.Score, int) {
	t.nodes = 0
	score := t.finish(ply, depth, beta, &t.shapes[uint8(ply)], &t.shapes[uint8(ply+1)])
	return score, t.nodes
}

// finish tries two killer moves, and then the other safe moves as the bitboards give them.
func (t *Tree) finish(ply, depth int, beta search.Score, own, other *shape) search.Score {
	free := t.free(own, other)
	if other.hasLine() || own.around&free == 0 {
		return search.Loss(ply)
	}
	if own.wins&free != 0 {
		return search.Win(ply + 1)
	}
	from, to := safeMoves(own, other, free)
	best, killers := search.Loss(ply+2), &t.killers[uint8(ply)]
	first, second := killers[0], killers[1]
	var moved shape
	if first&from != 0 && first&to != 0 {
		t.measure(&moved, own.pieces^first)
		if best = t.after(ply, depth, beta, &moved, other); best >= beta {
			return best
		}
	}
	if second&from != 0 && second&to != 0 {
		t.measure(&moved, own.pieces^second)
		if best = max(best, t.after(ply, depth, beta, &moved, other)); best >= beta {
			killers[0], killers[1] = second, first
			return best
		}
	}
	for from &= t.grid.Around(to); from != 0; from = from.Rest() {
		var staying trio
		t.measureTrio(&staying, own.pieces^from&-from)
		for targets := t.squares[from.First()&63] & to; targets != 0; targets = targets.Rest() {
			slide := from&-from | targets&-targets
			if slide == first || slide == second {
				continue
			}
			t.join(&moved, &staying, targets&-targets)
			if best = max(best, t.after(ply, depth, beta, &moved, other)); best >= beta {
				killers[0], killers[1] = slide, first
				return best
			}
		}
	}
	return best
}

// after scores a safe move from ply. It makes no line and allows none, so its leaf
// needs less than Evaluate.
func (t *Tree) after(ply, depth int, beta search.Score, moved, other *shape) search.Score {
	t.nodes++
	if depth > 1 {
		return -t.finish(ply+1, depth-1, 1-beta, other, moved)
	}
	free := t.free(other, moved)
	if other.around&free == 0 {
		return search.Win(ply + 1)
	}
	if other.wins|moved.wins == 0 {
		return -t.weigh(ply+1, other, moved, free)
	}
	score := t.guess(ply+1, other, moved, free, forcedPlies)
	if score.IsLoss() {
		return search.Win(ply + 1 + score.Plies())
	}
	return -score
}
