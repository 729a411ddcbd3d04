package puzzle

import (
	"context"
	"errors"

	"bitply/hex/engine"
	"bitply/hex/rules"
)

// Reply answers a try.
type Reply struct {
	// Wins says that the try keeps the win. Move is then the longest resistance, and
	// otherwise the refutation. It is NoCell if the try ended the game.
	Wins bool
	Move rules.Cell
	// Connected says that the winner's last move, the try or the refutation, has left a virtual
	// connection between the edges. The rest is routine, so a board may stop here.
	Connected bool
	// Cells holds the empty cells that the winner needs after the try.
	Cells rules.Cells
}

// Try proves a move in a puzzle, or in any position that has followed from one, and answers it.
// Only ctx limits the work.
func Try(ctx context.Context, e *engine.Engine, p rules.Position, try rules.Cell) (Reply, error) {
	if _, over := p.Winner(); over {
		return Reply{}, errors.New("the game is over")
	} else if err := p.Check(try); err != nil {
		return Reply{}, err
	}
	next := p.After(try)
	if _, over := next.Winner(); over {
		return Reply{Wins: true, Connected: true}, nil
	}
	s := e.Settle(ctx, next, 0)
	if !s.Proved {
		return Reply{}, errStopped
	}
	r := Reply{Wins: s.Winner == p.Turn(), Move: e.SettledMove(ctx, next, s), Cells: s.Cells}
	if !r.Wins {
		next = next.After(r.Move)
	}
	r.Connected = e.Inspect(next).Connected[s.Winner]
	return r, nil
}

var errStopped = errors.New("stopped before the work was done")

// A line goes on until the winner is connected, within these numbers of moves.
const shortestLine, longestLine = 3, 13

// Line starts with a try, and follows the winner's proof against the longest resistance. It
// ends with a move of the winner's.
func Line(ctx context.Context, e *engine.Engine, p rules.Position, try rules.Cell) (line []rules.Cell, err error) {
	for {
		r, err := Try(ctx, e, p, try)
		if err != nil {
			return nil, err
		}
		if line = append(line, try); !r.Wins {
			line = append(line, r.Move)
		}
		if r.Move == rules.NoCell || r.Connected && len(line) >= shortestLine || len(line) >= longestLine-1 {
			return line, nil
		} else if r.Wins {
			line = append(line, r.Move)
		}
		p = p.After(try).After(r.Move)
		if _, over := p.Winner(); over {
			return line, nil
		}
		s := e.Settle(ctx, p, 0)
		if !s.Proved {
			return nil, errStopped
		}
		try = e.SettledMove(ctx, p, s)
	}
}
