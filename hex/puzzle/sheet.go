package puzzle

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// Sheet is some puzzles to solve.
type Sheet struct {
	Puzzles []Solution `json:"puzzles"`
	// Positions counts those of the games that were searched, and Unproved those that the solver left.
	Positions int  `json:"positions"`
	Unproved  int  `json:"unproved"`
	Stopped   bool `json:"stopped"`
}

// Add explains some puzzles, until ctx ends.
func (s *Sheet) Add(ctx context.Context, e *engine.Engine, puzzles ...Puzzle) error {
	for _, p := range puzzles {
		if ctx.Err() != nil {
			return errStopped
		} else if err := s.add(e, "", p); err != nil {
			return err
		}
	}
	return nil
}

// add is quick once a puzzle is proved, so nothing stops it, and what has been found is never lost.
func (s *Sheet) add(e *engine.Engine, game string, p Puzzle) error {
	solution, err := Explain(context.Background(), e, p)
	if solution.Game = game; err == nil {
		s.Puzzles = append(s.Puzzles, solution)
	}
	return err
}

// Search adds a game's puzzles of the goal's kind, whatever its Count.
func (s *Sheet) Search(ctx context.Context, e *engine.Engine, name string, game *record.Game, goal Goal, nodes uint64) error {
	if goal.Side != 0 && game.Position().Size() != rules.Square(goal.Side) {
		return nil
	}
	puzzles, unproved := Find(ctx, e, game, Options{Nodes: nodes})
	s.Positions, s.Unproved = s.Positions+game.Len()+1, s.Unproved+unproved
	for _, p := range puzzles {
		if !goal.Has(p) {
			continue
		} else if err := s.add(e, name, p); err != nil {
			return err
		}
	}
	if ctx.Err() != nil {
		return errStopped
	}
	return nil
}

// SelfPlay adds new puzzles, from the games that start at a number. The board is 9x9 unless the goal names one.
func (s *Sheet) SelfPlay(ctx context.Context, e *engine.Engine, goal Goal, firstGame int, progress func(have, count int)) error {
	goal.Side = cmp.Or(goal.Side, 9)
	c, explained := Collection{Games: map[int]int{goal.Side: firstGame}}, 0
	return c.Grow(ctx, e, goal, func(have int) error {
		if progress(have, goal.Count); have == explained {
			return nil
		}
		explained = have
		return s.add(e, "", c.Puzzles[have-1])
	})
}

// String draws the puzzles, and keeps the answers for the end.
func (s *Sheet) String() string {
	var out, answers strings.Builder
	if s.Stopped {
		out.WriteString("The search was stopped, so there may be more puzzles.\n\n")
	}
	for i, p := range s.Puzzles {
		fmt.Fprintf(&out, "%d. %s (%s)\n%v\n", i+1, p.task(), p.ID(), p.Position)
		fmt.Fprintf(&answers, "%d. %s: %s\n", i+1, p.verdict(), p.text(p.Line...))
		for _, line := range p.Refutations {
			fmt.Fprintf(&answers, "   %s: %s\n", p.refutation(line), p.text(line...))
		}
	}
	if len(s.Puzzles) == 0 {
		out.WriteString("No puzzle was found.\n")
	} else {
		fmt.Fprintf(&out, "Black is X, and joins top and bottom. White is O, and joins left and right.\n\nAnswers\n%s", &answers)
	}
	if s.Unproved > 0 {
		fmt.Fprintf(&out, "\nThe solver left %d of the %d positions unproved. More -nodes reach further back.\n", s.Unproved, s.Positions)
	}
	return out.String()
}

// SGF returns a collection with a game for each puzzle.
func (s *Sheet) SGF() (string, error) {
	var out strings.Builder
	for _, p := range s.Puzzles {
		text, err := p.SGF()
		if err != nil {
			return "", err
		}
		out.WriteString(text)
	}
	return out.String(), nil
}
