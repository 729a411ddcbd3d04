package search

// node searches the position at ply, whose key is given. Scores count plies
// from the root. The result is fail-soft: at most alpha it is an upper bound,
// at least beta a lower bound, and between them exact. The second result is
// the lowest ply of the path that the score depends on (see repetition.go).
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
	if depth < w.finishDepth && beta-alpha == 1 && ply >= finishPly {
		score, nodes := w.finisher.Finish(ply, depth, beta)
		w.nodes += uint64(nodes)
		return score, independent
	}
	return w.interior(ply, depth, alpha, beta, key)
}

// finishPly is the least ply that is left to a [Finisher]. A search that ends sooner is
// quick anyway, and should see every cycle.
const finishPly = 8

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
		var static Score
		if left, static = w.futilityReduction(ply, depth, alpha, beta); left <= 0 {
			return static, independent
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
	if w.selective {
		moveToFront(moves, tableMove)
	} else if w.orders && count > 1 {
		w.order.rank(moves, ply, tableMove)
	}
	best, move, pathPly := w.searchMoves(ply, left, moves, alpha, beta)
	if w.cutsCycles {
		w.seen.leave(key)
	}

	if pathPly >= ply {
		pathPly = independent
	}
	if useTable && !w.halted {
		e := newEntry(Draw, move, depth, noBound, w.table.age)
		if pathPly == independent {
			e = newEntry(best.later(-ply), move, depth, boundOf(best, alpha, beta), w.table.age)
		}
		w.table.store(key^w.salt, e)
	}
	return best, pathPly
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
func (w *worker) frontier(ply int, moves []Candidate, alpha, beta Score) (best Score, pathPly int) {
	if w.orders {
		w.order.promoteKiller(moves, ply)
	}
	best, pathPly = -infinity, independent
	for _, c := range moves {
		var score Score
		childPathPly := independent
		if key := w.game.Play(ply, c.Move()); w.seen.suspects(key) {
			score, childPathPly = w.node(ply+1, 0, -beta, -alpha, key)
		} else { // what node would do, without the call
			w.nodes++
			score = w.game.Evaluate(ply + 1).later(ply + 1)
		}
		if -score >= beta {
			w.order.killer[ply] = c.Move()
			return -score, childPathPly
		}
		best, pathPly = max(best, -score), min(pathPly, childPathPly)
		if best > alpha {
			alpha = best
			w.lines[ply].moves[0], w.lines[ply].length = c.Move(), 1
		}
	}
	return best, pathPly
}
