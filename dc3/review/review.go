// Package review names the moves of a game of Dynamic Connect-3 that threw away a win or a draw.
// It marks a move only by proof.
package review

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/search"
)

// Move is what a move did to its player's result.
type Move struct {
	Number int // from 1
	Player dc3.Color
	Move   dc3.Move // zero for a resignation
	// Before is the result with best play, and After that of this move. Both are the player's.
	Before, After engine.Verdict
	// If the move is a Mistake, Better is a line that keeps Before, and Punishment
	// the opponent's best play after the move.
	Better, Punishment []dc3.Move
}

func rank(v engine.Verdict) int {
	return slices.Index([]string{"loss", "draw", "win"}, v.Word())
}

// Mistake reports whether the move is proved to have thrown away a win or a draw.
func (m Move) Mistake() bool { return m.After.Known() && rank(m.After) < rank(m.Before) }

// Judged reports whether the move is proved to be a mistake, or proved not to be.
func (m Move) Judged() bool { return m.Before.Known() && m.After.Known() }

// Review is a game with every move's result.
type Review struct {
	Log   dc3.Log
	Moves []Move
	// Stopped says that the context ended, and left the later moves unjudged.
	Stopped bool
}

// Options bounds a review.
type Options struct {
	Limits   engine.Limits // for each position that no tablebase or book answers
	Progress func(done, total int)
}

// MaxMoves is the longest game that is reviewed.
const MaxMoves = 10_000

// Check returns why a log cannot be reviewed, or nil.
func Check(log dc3.Log) error {
	if len(log.Moves) > MaxMoves {
		return fmt.Errorf("the game has %d moves, and a review takes at most %d", len(log.Moves), MaxMoves)
	}
	game, err := log.Game()
	if err == nil && game.Plies() == 0 && !resigned(log, game) {
		return errors.New("there are no moves to review; for a position, use dc3 analyze")
	}
	return err
}

func resigned(log dc3.Log, game *dc3.Game) bool {
	return log.Result == dc3.Resignation(game.Position().Turn()) && !game.Outcome().Over()
}

// Game reviews a game, with an engine at its best level. Each result allows for the repetitions so far.
func Game(ctx context.Context, e *engine.Engine, log dc3.Log, options Options) (*Review, error) {
	if err := Check(log); err != nil {
		return nil, err
	}
	r, game := &Review{Log: log}, dc3.NewGame(log.Start)
	options.Limits.NoTraps = true
	judge := func() (a engine.Result) {
		if !r.Stopped {
			a = e.Search(ctx, game, options.Limits)
		}
		if r.Stopped = ctx.Err() != nil; r.Stopped {
			return engine.Result{}
		}
		return a
	}
	before := judge()
	for i, move := range log.Moves {
		m := Move{Number: i + 1, Player: game.Position().Turn(), Move: move, Before: before.Verdict}
		_ = game.Play(move) // Check has played it
		after := judge()
		if !after.Known() && (m.Before.Score.IsLoss() || m.Before.Score.IsWin() && move == before.Move) {
			after = engine.Result{Candidate: engine.Candidate{Verdict: child(m.Before, move == before.Move)}}
		}
		if m.After = after.Parent(); m.Mistake() {
			m.Better, m.Punishment = before.PV, after.PV
		} else if !m.Before.Known() && m.After.Score.IsWin() { // the search had not seen that far
			m.Before = engine.Verdict{Score: m.After.Score}
		}
		if game.Outcome().Ending == dc3.Repetition && i+1 < len(log.Moves) {
			game = dc3.NewGame(game.Position()) // nobody called the draw, so the count starts again
			after = judge()
		}
		if r.Moves, before = append(r.Moves, m), after; options.Progress != nil {
			options.Progress(i+1, len(log.Moves))
		}
	}
	if resigned(log, game) {
		m := Move{Number: len(log.Moves) + 1, Player: game.Position().Turn(), Before: before.Verdict, After: engine.Verdict{Score: search.Loss(0), Exact: true}}
		if m.Mistake() {
			m.Better = before.PV
		}
		r.Moves = append(r.Moves, m)
	}
	return r, nil
}

// child returns the opponent's result after any move of a loser's, or the best of a winner's.
func child(v engine.Verdict, best bool) engine.Verdict {
	score := search.Win(v.Score.Plies() - 1)
	if v.Score.IsWin() {
		score = -score
	}
	return engine.Verdict{Score: score, Exact: v.Exact && best}
}

// Deciding returns the last mistake, if every later move is proved to be none: the one that
// made the game's result, or the result with best play if the game is unfinished.
func (r *Review) Deciding() (m Move, found bool) {
	for i, m := range slices.Backward(r.Moves) {
		// The result can also change with no mistake, where a draw was not called.
		if !m.Judged() || i+1 < len(r.Moves) && rank(m.After.Parent()) != rank(r.Moves[i+1].Before) {
			break
		} else if m.Mistake() {
			return m, true
		}
	}
	return Move{}, false
}

// Unjudged counts the moves that may or may not be mistakes.
func (r *Review) Unjudged() (count int) {
	for _, m := range r.Moves {
		if !m.Judged() {
			count++
		}
	}
	return count
}
