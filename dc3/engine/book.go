package engine

import (
	"context"
	"slices"

	"bitply/dc3"
	"bitply/dc3/internal/book"
	"bitply/search"
)

func (e *Engine) hasBook(board dc3.Board) bool {
	return board == dc3.Large && e.options.Tablebases != nil
}

// followBook plays 7x6 without the tablebase. From the start it holds the draw by the
// book. After a slip the book has the long wins, and the search finds the others.
// The unhurried context lacks the move's deadline.
func (e *Engine) followBook(ctx, unhurried context.Context, game *dc3.Game, limits Limits) Result {
	p := game.Position()
	if book.Draws(p) {
		return fromBook(e.hold(game), Verdict{search.Draw, true})
	}
	unspoilt := !repeatsOutsideDraws(game)
	known := unspoilt && book.Won(p)
	var a Result
	if unspoilt && winUnderWay(game) {
		// This search stands for a probe. Stopped early, it could turn the win into a loss.
		a = e.search(unhurried, game, Limits{Depth: book.SearchPlies, Progress: limits.Progress})
	}
	if !known && !a.Exact {
		if timed := e.search(ctx, game, limits); timed.Depth >= a.Depth {
			a = timed
		}
	}

	move, score, found := book.Best(p)
	switch {
	case !found || a.Score.IsWin() && (a.Score > score || a.Exact || !unspoilt):
		return a
	case score.IsWin() && unspoilt:
		return fromBook(move, Verdict{score, known && a.Depth >= book.SearchPlies})
	}
	// With no win in hand, a move that cannot lose is better than a guess.
	a.Verdict, a.Move, a.PV = Verdict{}, move, []dc3.Move{move}
	return a
}

func fromBook(move dc3.Move, v Verdict) Result {
	return Result{Verdict: v, Move: move, PV: []dc3.Move{move}, FromTablebase: true}
}

// hold picks a drawing move: the book's trap, or if that would end the game, the move to
// the position least seen. Once patience has run out, it heads for a repetition instead.
func (e *Engine) hold(game *dc3.Game) dc3.Move {
	p := game.Position()
	holds := book.Holds(p)
	others := holds[1:]
	e.random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	byAge := func(a, b dc3.Move) int { return game.Occurrences(p.After(a)) - game.Occurrences(p.After(b)) }
	switch {
	case game.Plies() >= patience:
		return slices.MaxFunc(holds, byAge)
	case game.Occurrences(p.After(holds[0])) < 2:
		return holds[0]
	}
	return slices.MinFunc(holds, byAge)
}

// repeatsOutsideDraws reports whether the game has twice seen a position that may be
// won or lost. Only such a one can spoil the book's wins.
func repeatsOutsideDraws(game *dc3.Game) bool {
	for p := range game.Repeated() {
		if !book.Draws(p) {
			return true
		}
	}
	return false
}

// winUnderWay reports whether the mover has, or lately had, a win that the book knows of.
func winUnderWay(game *dc3.Game) bool {
	for ago, p := range game.Backward() {
		if ago >= book.SearchPlies {
			break
		} else if ago%2 == 0 && book.Won(p) {
			return true
		}
	}
	return false
}
