package search

// A selective game charges each move depth, more for unlikely ones, so that a line
// is followed as far as it is likely.

// effort is the depth to spend on a node's moves.
type effort struct {
	depth int
	least int // the lowest charge among the moves
}

func newEffort(depth int, moves []Candidate) effort {
	least := moves[0].charge()
	for _, c := range moves[1:] {
		least = min(least, c.charge())
	}
	return effort{max(depth, least+1), least}
}

// full is the depth below the likeliest move, and below any that proves good.
func (e effort) full() int { return e.depth - 1 - e.least }

// skips reports whether a later move is too unlikely. None is while all before it
// lose, so that a loss is only ever reported when it is proved.
func (e effort) skips(c Candidate, best Score) bool { return c.charge() >= e.depth && !best.IsLoss() }

// scoutCharged scores a later move, already played: first at its own depth, to show
// that it is no better than alpha, and ever deeper while that fails.
func (w *worker) scoutCharged(ply int, e effort, c Candidate, alpha, beta Score, key uint64) (Score, int) {
	for depth := max(e.depth-1-c.charge(), 0); depth < e.full(); depth += 2 {
		if score, restsOn := w.node(ply+1, depth, -alpha-1, -alpha, key); -score <= alpha || w.halted {
			return -score, restsOn
		}
	}
	return w.scout(ply, e.full()+1, alpha, beta, key)
}

// deserved returns the depth that a null-window node deserves: the less, the further
// its evaluation is from the window.
func (w *worker) deserved(ply, depth int, alpha, beta Score) (left int, guess Score) {
	guess = w.game.Evaluate(ply)
	if step := w.job.root.PointsPerPly; step > 0 && beta-alpha == 1 && !beta.Proved() && !alpha.Proved() {
		depth -= int(max(guess-beta, alpha-guess) / step)
	}
	return depth, guess.later(ply)
}

// likelyChildren is children for a selective game. It leaves the game's order alone,
// apart from the table's move.
func (w *worker) likelyChildren(ply, depth int, items []Candidate, alpha, beta Score) (best Score, bestMove Move, restsOn int) {
	e := newEffort(depth, items)
	fresh := len(items)
	best, bestMove, restsOn = -infinity, NoMove, independent
	for i := 0; i < len(items) && best < beta; {
		c := items[i]
		if i > 0 && e.skips(c, best) {
			i++
			continue
		}
		key := w.game.Play(ply, c.Move())
		var score Score
		var childRestsOn int
		switch {
		case i == 0:
			score, childRestsOn = w.node(ply+1, e.full(), -beta, -alpha, key)
			score = -score
		case depth < w.shareDepth:
			score, childRestsOn = w.scoutCharged(ply, e, c, alpha, beta, key)
		case i < fresh && w.busy.has(key):
			copy(items[i:], items[i+1:])
			items[len(items)-1] = c
			fresh--
			continue
		default:
			w.busy.add(key)
			score, childRestsOn = w.scoutCharged(ply, e, c, alpha, beta, key)
			w.busy.remove(key)
		}
		if w.halted {
			break
		}
		// Among moves that all fail low, the highest bound says little of which is best.
		if i == 0 || score > alpha || best.IsLoss() {
			bestMove = c.Move()
		}
		if best, restsOn = max(best, score), min(restsOn, childRestsOn); score > alpha {
			alpha = score
			w.lines[ply].set(bestMove, &w.lines[ply+1])
		}
		i++
	}
	return best, bestMove, restsOn
}
