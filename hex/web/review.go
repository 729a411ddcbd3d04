package web

import (
	"context"
	"errors"
	"fmt"
	"time"

	"bitply/hex/record"
	"bitply/hex/review"
)

const longestReview, swapMapTime = 600, 10 * time.Second

type reviewRequest struct {
	question
	Seconds int
}

// review sends the review as it fills in, and how much of the work is done.
func (b *Board) review(ctx context.Context, q reviewRequest, send func(any)) error {
	source, err := record.Read(q.Game)
	if err != nil {
		return err
	} else if source.Len() == 0 {
		return errors.New("there are no moves to review")
	} else if q.Seconds < 1 || q.Seconds > longestReview {
		return fmt.Errorf("a review takes from 1 to %d seconds", longestReview)
	}
	return b.turns.Do(ctx, func(pause func()) {
		var done float64
		var sent time.Time
		report := func(r *review.Review) {
			sent = time.Now()
			send(map[string]any{"review": r, "done": done, "thresholds": review.Thresholds()})
		}
		report(review.Game(ctx, b.Engine, source.Game, review.Options{
			Time: b.within(time.Duration(q.Seconds) * time.Second), Playouts: b.Playouts, Swap: q.Swap,
			Progress: func(part float64) { done = part },
			Partial: func(r *review.Review) {
				if pause(); time.Since(sent) >= reportEvery && len(r.Moves()) > 0 {
					report(r)
				}
			},
		}))
	})
}

func book(_ context.Context, q question, send func(any)) error {
	source, err := record.Read(q.Game)
	if err == nil {
		send(review.NewOpening(source.Game, q.Swap))
	}
	return err
}

// swapMap is about the game's board.
func (b *Board) swapMap(ctx context.Context, q question, send func(any)) error {
	source, err := record.Read(q.Game)
	if err != nil {
		return err
	}
	return b.turns.Do(ctx, func(pause func()) {
		options := review.Options{Time: b.within(swapMapTime), Playouts: b.Playouts, Progress: func(done float64) {
			send(map[string]any{"done": done})
			pause()
		}}
		send(map[string]any{"done": 1, "map": review.NewSwapMap(ctx, b.Engine, source.PositionAt(0).Size(), options)})
	})
}
