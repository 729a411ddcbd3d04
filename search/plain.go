package search

// plain is the textbook search: minimax, or alpha-beta if prunes is set. It has
// no table and does not cut cycles, but it does apply the threefold rule to the
// game's history, so that its proofs are true too.
func (w *worker) plain(ply, depth int, alpha, beta Score, key uint64, prunes bool) Score {
	w.nodes++
	w.lines[ply].length = 0
	if ply > 0 && w.seen.suspects(key) && w.seen.isThird(key) {
		return Draw
	}
	if depth <= 0 {
		return w.game.Evaluate(ply).later(ply)
	}
	if w.nodes >= w.nextPoll && w.poll() {
		return Draw
	}
	count, proved := w.game.Moves(ply, &w.lists[ply])
	if count == 0 {
		return proved.later(ply)
	}
	best := -infinity
	for _, c := range w.lists[ply][:count] {
		child := w.game.Play(ply, c.Move())
		score := -w.plain(ply+1, depth-1, -beta, -max(alpha, best), child, prunes)
		if w.halted {
			break
		}
		if score > best {
			best = score
			w.lines[ply].set(c.Move(), &w.lines[ply+1])
		}
		if prunes && best >= beta {
			break
		}
	}
	return best
}
