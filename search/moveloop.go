package search

// searchMoves is the move loop of a principal-variation search, for the root and the
// nodes below it. It may reorder moves.
func (w *worker) searchMoves(ply, depth int, moves []Candidate, alpha, beta Score) (best Score, bestMove Move, pathPly int) {
	r := reducer{depth: depth}
	if w.selective {
		r = newReducer(depth, moves)
	}
	// The root and a selective game have their moves in order already, and their moves
	// take long enough to look at the clock after each.
	sorted := w.selective || ply == 0
	picks, shares := w.orders && !sorted, depth >= w.shareDepth
	fresh := len(moves) // the moves from here on were deferred for another thread
	best, bestMove, pathPly = -infinity, NoMove, independent

	for i := 0; i < len(moves); {
		// After a few moves without a cut-off there is seldom one, so order matters little.
		if picks && i < fresh && (i < depth || depth > 4) {
			promoteBest(moves[i:fresh])
		}
		c := moves[i]
		if w.selective && i > 0 && r.prunes(c, best) {
			i++
			continue
		}
		key := w.game.Play(ply, c.Move())

		var score Score
		var childPathPly int
		switch {
		case i == 0 || depth == 1 && !sorted:
			score, childPathPly = w.node(ply+1, r.fullDepth(), -beta, -alpha, key)
			score = -score
		case !shares:
			score, childPathPly = w.laterMove(ply, r, c, alpha, beta, key)
		case i < fresh && w.searching.has(key):
			copy(moves[i:], moves[i+1:])
			moves[len(moves)-1] = c
			fresh--
			continue
		default:
			w.searching.add(key)
			score, childPathPly = w.laterMove(ply, r, c, alpha, beta, key)
			w.searching.remove(key)
		}
		if w.halted || sorted && w.nodes >= w.nextPoll && w.poll() {
			break
		}
		i++

		pathPly = min(pathPly, childPathPly)
		if score <= best {
			continue
		}
		// Among reduced moves that all fail low, the highest bound says little of which is best.
		if !w.selective || score > alpha || best.IsLoss() {
			bestMove = c.Move()
		}
		if best = score; score >= beta {
			if picks {
				w.order.reward(moves[:i], ply, depth)
			}
			// A lower bound depends only on the one move that reaches it.
			return best, bestMove, childPathPly
		}
		if score > alpha {
			alpha = score
			w.lines[ply].set(bestMove, &w.lines[ply+1])
			if ply == 0 && i > 1 {
				w.job.improve(depth, best, w.lines[0].clone())
			}
		}
	}
	return best, bestMove, pathPly
}

// laterMove scores a move after the first, already played. Null-window searches try to
// show that it is no better than alpha: first at its reduced depth, and then ever deeper.
// Only if they all fail does it get the whole window.
func (w *worker) laterMove(ply int, r reducer, c Candidate, alpha, beta Score, key uint64) (Score, int) {
	full := r.fullDepth()
	for depth := max(r.depth-1-c.reduction(), 0); w.selective && depth < full; depth += 2 {
		if score, pathPly := w.node(ply+1, depth, -alpha-1, -alpha, key); -score <= alpha || w.halted {
			return -score, pathPly
		}
	}
	score, pathPly := w.node(ply+1, full, -alpha-1, -alpha, key)
	if -score > alpha && -score < beta && !w.halted {
		score, pathPly = w.node(ply+1, full, -beta, -alpha, key)
	}
	return -score, pathPly
}
