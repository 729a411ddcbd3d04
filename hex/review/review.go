// Package review tells a player what the engine makes of a game, a position or an empty
// board, with or without the swap rule.
package review

import (
	"errors"
	"fmt"
	"time"

	"bitply/hex/record"
)

// DefaultTime is what a review takes at most, unless a person asks for another limit.
const DefaultTime = 30 * time.Second

// Options bounds a review or a swap map. It needs Time or Playouts, and may have both.
type Options struct {
	Time     time.Duration // for all the searches together
	Playouts uint64        // for each search of a map, and for a review's first look at each position
	// Swap says that the game had the swap rule. So does a swap in its record.
	Swap bool
	// Progress, if not nil, hears what part of the work is done, from 0 to 1.
	Progress func(done float64)
	// Partial, if not nil, hears the review so far whenever a move gets or changes its verdict.
	// The last moves come first. It may keep each Review, and use it on another goroutine.
	Partial func(*Review)
}

func (o Options) progress(done float64) {
	if o.Progress != nil {
		o.Progress(done)
	}
}

// Review is the verdict on a game's moves.
type Review struct {
	game *record.Game
	swap bool
	// moves ends with the game's last. It lacks the first ones if the review was stopped.
	moves []verdict
	// stopped says that the work was cut short, so that even the moves it has may lack their deeper looks.
	stopped bool
	running bool // the work goes on; stopped is set too
}

// Unreviewed returns how many of the first moves have no verdict, because the review was stopped.
func (r *Review) Unreviewed() int { return r.game.Len() - len(r.moves) }

// Stopped says what the review lacks if it was cut short, and is otherwise nil.
func (r *Review) Stopped() error {
	if r.Unreviewed() > 0 {
		return fmt.Errorf("stopped, so the review starts at move %d", r.Unreviewed()+1)
	} else if r.stopped {
		return errors.New("stopped before the marks were confirmed")
	}
	return nil
}

// turn is a move between its two questions. They differ from the game's positions where
// stones are set up between moves, or where a player moves twice.
type turn struct {
	record.Ply
	before, after question
	// bargains says that a swap comes later than the usual rule allows, so that a weak move may be right.
	bargains bool
}

// exempt says that only a proof can mark the move. Few records say whether the swap rule
// applied, and under it a weak first stone is right.
func (t turn) exempt() bool {
	return t.bargains || t.Kind.GivesUp() || t.Kind == record.Stone && !t.before.swap && t.before.Blank()
}

func turnsOf(g *record.Game, swap bool) []turn {
	turns, swapped := make([]turn, g.Len()), firstSwap(g)
	if swapped < g.Len() && !g.PositionAt(swapped).WithTurn(g.Ply(swapped).Player).Swappable() {
		swap = false
	}
	for i := range turns {
		ply, p := g.Ply(i), g.PositionAt(i)
		if !ply.Kind.GivesUp() {
			p = p.WithTurn(ply.Player)
		}
		before := ask(p, swap && i <= swapped)
		if _, over := p.Winner(); ply.Kind.IsSwap() && !over && !before.swap {
			before.swap = !p.Blank()
			for j := range i {
				turns[j].bargains = turns[j].Kind == record.Stone
			}
		}
		turns[i] = turn{Ply: ply, before: before, after: ask(played(p, ply), before.opens())}
		if ply.Kind.GivesUp() {
			turns[i].after = before
		}
	}
	return turns
}
