package terminal

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"bitply/hex/analysis"
	"bitply/hex/record"
	"bitply/hex/review"
)

func (s *Session) hint(ctx context.Context) {
	move, reason := s.choose(ctx, s.Adviser), "by the swap rule"
	if move.Search != nil {
		reason = analysis.Odds(move.Search.Score)
	}
	fmt.Fprintf(s.Out, "Hint: %s (%s).\n", move.Name(s.game.Position().Size()), reason)
}

func (s *Session) top(ctx context.Context, count string) {
	moves, err := strconv.Atoi(cmp.Or(count, "5"))
	if err != nil || moves < 1 {
		fmt.Fprintln(s.Out, "Say how many moves, as in top 5.")
		return
	}
	limits := analysis.Limits{Time: s.MoveTime, Playouts: s.Playouts, Candidates: moves, Exhaustive: true}
	found := review.Analyze(ctx, s.Adviser, s.game, limits, s.bargains())
	fmt.Fprint(s.Out, review.NewReport(record.Source{Game: s.game}, found).Top())
}

// reviewMoves is how many moves' time a review takes: review.DefaultTime, for moves of 2 s.
const reviewMoves = 15

func (s *Session) review(ctx context.Context) {
	if s.game.Len() == 0 {
		fmt.Fprintln(s.Out, "There are no moves to review.")
		return
	}
	options := review.Options{Time: reviewMoves * s.MoveTime, Playouts: s.Playouts, Swap: s.Swap}
	if options.Time > 0 {
		fmt.Fprintf(s.Out, "Reviewing, for up to %v.\n", options.Time)
	}
	fmt.Fprint(s.Out, review.Game(ctx, s.Adviser, s.game, options))
}
