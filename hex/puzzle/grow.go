package puzzle

import (
	"context"
	"fmt"

	"bitply/hex/engine"
	"bitply/hex/rules"
)

const (
	// LeastSide is the smallest board on which self-play finds puzzles.
	LeastSide = 5
	// CheckNodes is the most that all the moves of a collection's puzzle may take to prove.
	CheckNodes = 2000
	// mostBarren is how many games in a row may bring nothing new.
	mostBarren = 20_000
)

// Goal is what a collection should hold.
type Goal struct {
	Side, Count int
	Grade       int // 0 for any
}

// Has reports whether a puzzle is of the goal's kind. A Side of 0 stands for any.
func (g Goal) Has(p Puzzle) bool {
	return (g.Side == 0 || p.Position.Size() == rules.Square(g.Side)) && (g.Grade == 0 || p.Grade == g.Grade)
}

// Grow plays on from the collection's last game, until it meets the goal or ctx ends. It calls
// played after each game, when the collection can be saved. A game gives at most one puzzle.
func (c *Collection) Grow(ctx context.Context, e *engine.Engine, goal Goal, played func(have int) error) error {
	if goal.Side < LeastSide || goal.Side > rules.MaxSide {
		return fmt.Errorf("self-play needs a square board with a side from %d to %d", LeastSide, rules.MaxSide)
	}
	seen, have := map[rules.Position]bool{}, 0
	note := func(p Puzzle) {
		for _, same := range symmetries(p.Position) {
			seen[same] = true
		}
		if goal.Has(p) {
			have++
		}
	}
	for _, p := range c.Puzzles {
		note(p)
	}
	for barren := 0; have < goal.Count; barren++ {
		if barren == mostBarren {
			return fmt.Errorf("%d games in a row had no new puzzle", barren)
		}
		p, found := selfPlay(ctx, e, rules.Square(goal.Side), uint64(c.Games[goal.Side]))
		if found = found && goal.Has(p) && !seen[p.Position]; found {
			// With fewer nodes than the board has rows, connections show it all at a glance.
			nodes, err := Check(ctx, e, p)
			found = err == nil && nodes >= uint64(goal.Side)
		}
		if ctx.Err() != nil {
			return errStopped // this game was cut short, and is played again next time
		} else if found {
			c.Puzzles, barren = append(c.Puzzles, p), 0
			note(p)
		}
		c.Games[goal.Side]++
		if err := played(have); err != nil {
			return err
		}
	}
	return nil
}

// Check proves every move of a puzzle, one by one and with nothing remembered, within CheckNodes.
func Check(ctx context.Context, e *engine.Engine, p Puzzle) (nodes uint64, err error) {
	e.Forget()
	s, size := solver{ctx, e, CheckNodes}, p.Position.Size()
	for _, m := range ranked(e, p.Position) {
		switch r := s.settle(p.Position.After(m.Move)); {
		case ctx.Err() != nil:
			return 0, errStopped
		case !r.Proved:
			return 0, fmt.Errorf("puzzle %s: %s is not proved within %d nodes", p.ID(), size.Name(m.Move), CheckNodes)
		case (r.Winner == p.Position.Turn()) != (m.Move == p.Answer):
			return 0, fmt.Errorf("puzzle %s: its answer is %s, but %v wins after %s", p.ID(), size.Name(p.Answer), r.Winner, size.Name(m.Move))
		}
	}
	return CheckNodes - s.left, nil
}

// symmetries returns the four positions that are the same game.
func symmetries(p rules.Position) [4]rules.Position {
	mirrored := p.Mirrored().WithTurn(p.Turn().Other())
	return [...]rules.Position{p, halfTurn(p), mirrored, halfTurn(mirrored)}
}

func halfTurn(p rules.Position) rules.Position {
	turned := rules.NewPosition(p.Size()).WithTurn(p.Turn())
	for player := range rules.Player(2) {
		for cell := range p.Stones(player).All() {
			x, y := cell.XY()
			turned = turned.With(player, rules.CellAt(p.Size().Width()-1-x, p.Size().Height()-1-y))
		}
	}
	return turned
}
