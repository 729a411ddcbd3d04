package search

// node searches the position at ply, whose key is given. Scores count plies
// from the root. The result is fail-soft: at most alpha it is an upper bound,
// at least beta a lower bound, and between them exact. The second result is
// the lowest ply of the path that the score rests on (see repetition.go).
// Once w.halted is set, results mean nothing.
func (w *worker) node(ply, depth int, alpha, beta Score, key uint64) (Score, int) {
	w.nodes++
	w.lines[ply].length = 0
	if w.seen.suspects(key) {
		if w.seen.isThird(key) {
			return Draw, independent
		}
		if start := w.seen.cycleStart(ply, key); start != independent {
			return w.cycle(ply, depth, alpha, beta, key, start)
		}
	}
	if depth <= 0 || ply >= MaxPly {
		return w.game.Evaluate(ply).later(ply), independent
	}
	return w.interior(ply, depth, alpha, beta, key)
}

// cycle scores a position that is already on the path, without searching it again.
// An earlier iteration's entry is better than a draw, which would keep all the
// positions since start out of the table.
func (w *worker) cycle(ply, depth int, alpha, beta Score, key uint64, start int) (Score, int) {
	e := w.table.probe(key ^ w.salt)
	if score := e.score().later(ply); (score >= beta || score <= alpha) && settles(e, score, depth, beta) {
		return score, independent
	}
	return Draw, start
}

// interior is node for a position that is not a leaf. It is a function of its
// own so that leaves do not pay for its stack frame.
func (w *worker) interior(ply, depth int, alpha, beta Score, key uint64) (Score, int) {
	if w.nodes >= w.nextPoll && w.poll() {
		return Draw, independent
	}
	// No line from here can beat a result that is already nearer the root.
	if alpha >= Win(ply) {
		return Win(ply), independent
	}
	if beta <= Loss(ply) {
		return Loss(ply), independent
	}

	tableMove := NoMove
	useTable := depth >= w.tableDepth
	if useTable {
		if e := w.table.probe(key ^ w.salt); e != 0 {
			if score := e.score().later(ply); beta-alpha == 1 && settles(e, score, depth, beta) {
				return score, independent
			}
			tableMove = e.move()
		}
	}

	left := depth
	if w.selective {
		var guess Score
		if left, guess = w.deserved(ply, depth, alpha, beta); left <= 0 {
			return guess, independent
		}
	}
	count, proved := w.game.Moves(ply, &w.lists[ply])
	if count == 0 {
		return proved.later(ply), independent
	}
	moves := w.lists[ply][:count]
	if depth == 1 && !useTable {
		return w.frontier(ply, moves, alpha, beta)
	}
	if depth > w.tableDepth && w.lister != nil {
		w.lister.KeysAfter(ply, moves, w.keys[:count])
		prefetch(w.table.buckets, w.keys[:count], w.salt)
	}

	if w.cutsCycles {
		w.seen.enter(ply, key)
	}
	var best Score
	var move Move
	var restsOn int
	if w.selective {
		moveToFront(moves, tableMove)
		best, move, restsOn = w.likelyChildren(ply, left, moves, alpha, beta)
	} else {
		if w.orders && count > 1 {
			w.order.rank(moves, ply, tableMove)
		}
		best, move, restsOn = w.children(ply, depth, moves, alpha, beta)
	}
	if w.cutsCycles {
		w.seen.leave(key)
	}

	if restsOn >= ply {
		restsOn = independent
	}
	if useTable && !w.halted {
		e := newEntry(Draw, move, depth, noBound, w.table.age)
		if restsOn == independent {
			e = newEntry(best.later(-ply), move, depth, boundOf(best, alpha, beta), w.table.age)
		}
		w.table.store(key^w.salt, e)
	}
	return best, restsOn
}

// settles reports whether an entry answers a null-window search. A proof holds
// at every depth.
func settles(e entry, score Score, depth int, beta Score) bool {
	if score >= beta {
		return e.bound()&atLeast != 0 && (e.depth() >= depth || score.IsWin())
	}
	return e.bound()&atMost != 0 && (e.depth() >= depth || score.IsLoss())
}

func boundOf(best, alpha, beta Score) bound {
	switch {
	case best >= beta:
		return atLeast
	case best <= alpha:
		return atMost
	}
	return exact
}

// frontier searches moves that lead to leaves. A leaf costs less than ranking
// the moves would, so only the killer move goes first.
func (w *worker) frontier(ply int, moves []Candidate, alpha, beta Score) (best Score, restsOn int) {
	if w.orders {
		w.order.promoteKiller(moves, ply)
	}
	best, restsOn = -infinity, independent
	for _, c := range moves {
		var score Score
		childRestsOn := independent
		if key := w.game.Play(ply, c.Move()); w.seen.suspects(key) {
			score, childRestsOn = w.node(ply+1, 0, -beta, -alpha, key)
		} else { // what node would do, without the call
			w.nodes++
			score = w.game.Evaluate(ply + 1).later(ply + 1)
		}
		if -score >= beta {
			w.order.killer[ply] = c.Move()
			return -score, childRestsOn
		}
		best, restsOn = max(best, -score), min(restsOn, childRestsOn)
		if best > alpha {
			alpha = best
			w.lines[ply].moves[0], w.lines[ply].length = c.Move(), 1
		}
	}
	return best, restsOn
}

// children searches the moves at ply, best first.
func (w *worker) children(ply, depth int, items []Candidate, alpha, beta Score) (best Score, bestMove Move, restsOn int) {
	shares := depth >= w.shareDepth
	fresh := len(items) // the items from here on were put off for another thread
	best, bestMove, restsOn = -infinity, NoMove, independent

	for i := 0; i < len(items); {
		// After a few moves without a cut-off there is seldom one, so order matters little.
		if w.orders && i < fresh && (i < depth || depth > 4) {
			promoteBest(items[i:fresh])
		}
		c := items[i]
		key := w.game.Play(ply, c.Move())

		var score Score
		var childRestsOn int
		switch {
		case i == 0 || depth == 1:
			score, childRestsOn = w.node(ply+1, depth-1, -beta, -alpha, key)
			score = -score
		case !shares:
			score, childRestsOn = w.scout(ply, depth, alpha, beta, key)
		case i < fresh && w.busy.has(key):
			fresh--
			items[i], items[fresh] = items[fresh], c
			continue
		default:
			w.busy.add(key)
			score, childRestsOn = w.scout(ply, depth, alpha, beta, key)
			w.busy.remove(key)
		}
		if w.halted {
			break
		}
		i++

		restsOn = min(restsOn, childRestsOn)
		if score <= best {
			continue
		}
		best, bestMove = score, c.Move()
		if score >= beta {
			if w.orders {
				w.order.reward(items[:i], ply, depth)
			}
			// A lower bound rests on the one move that reaches it.
			return best, bestMove, childRestsOn
		}
		if score > alpha {
			alpha = score
			w.lines[ply].set(bestMove, &w.lines[ply+1])
		}
	}
	return best, bestMove, restsOn
}

// scout scores a later move, already played: first cheaply, to show that it is
// no better than alpha, and in full only if that fails.
func (w *worker) scout(ply, depth int, alpha, beta Score, key uint64) (Score, int) {
	score, restsOn := w.node(ply+1, depth-1, -alpha-1, -alpha, key)
	if -score > alpha && -score < beta && !w.halted {
		score, restsOn = w.node(ply+1, depth-1, -beta, -alpha, key)
	}
	return -score, restsOn
}
