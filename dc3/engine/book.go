package engine

import (
	"context"
	"slices"

	"bitply/dc3"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// followBook plays 7x6 without the tablebase. From the start it holds the draw by the
// book. After a mistake the book has the long wins, and the search finds the others.
// The unhurried context lacks the move's deadline.
func (e *Engine) followBook(ctx, unhurried context.Context, book *tablebase.Book, game *dc3.Game, limits Limits) Result {
	p := game.Position()
	if book.Draws(p) {
		return lookedUp(e.hold(book, game), Verdict{search.Draw, true})
	}
	unspoilt := !repeatsOutsideDraws(book, game)
	known := unspoilt && book.Won(p)
	var r Result
	if unspoilt && winUnderWay(book, game) {
		// This search stands for a probe. Stopped early, it could turn the win into a loss.
		r = e.search(unhurried, game, Limits{Depth: tablebase.SearchPlies, Progress: limits.Progress})
	}
	if !known && !r.Exact {
		if timed := e.search(ctx, game, limits); timed.Depth >= r.Depth {
			r = timed
		}
	}

	move, score, found := book.Best(p)
	switch {
	case !found || r.Score.IsWin() && (r.Score > score || r.Exact || !unspoilt):
		return r
	case score.IsWin() && unspoilt:
		return lookedUp(move, Verdict{score, known && r.Depth >= tablebase.SearchPlies})
	}
	// With no win in hand, a move that cannot lose is better than a guess.
	r.Candidate, r.PV = Candidate{Move: move}, []dc3.Move{move}
	return r
}

// hold picks a drawing move: the book's trap, or if that would end the game, the move to
// the position least seen. Once patience has run out, it heads for a repetition instead.
func (e *Engine) hold(book *tablebase.Book, game *dc3.Game) dc3.Move {
	p := game.Position()
	holds := book.Holds(p)
	others := holds[1:]
	e.random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	byAge := func(a, b dc3.Move) int { return game.Occurrences(p.After(a)) - game.Occurrences(p.After(b)) }
	switch {
	case game.Plies() >= tablebase.Patience:
		return slices.MaxFunc(holds, byAge)
	case game.Occurrences(p.After(holds[0])) < 2:
		return holds[0]
	}
	return slices.MinFunc(holds, byAge)
}

// repeatsOutsideDraws reports whether the game has twice seen a position that may be
// won or lost. Only such a one can spoil the book's wins.
func repeatsOutsideDraws(book *tablebase.Book, game *dc3.Game) bool {
	for p := range game.Repeated() {
		if !book.Draws(p) {
			return true
		}
	}
	return false
}

// winUnderWay reports whether the mover has, or lately had, a win that the book knows of.
func winUnderWay(book *tablebase.Book, game *dc3.Game) bool {
	for ago, p := range game.Backward() {
		if ago >= tablebase.SearchPlies {
			break
		} else if ago%2 == 0 && book.Won(p) {
			return true
		}
	}
	return false
}
