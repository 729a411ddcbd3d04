package puzzle

import (
	"cmp"
	"context"
	"slices"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// Options bounds the search of a game.
type Options struct {
	// Nodes is the solver's budget for each position, or 0 for DefaultNodes.
	Nodes uint64
	// Progress, if not nil, hears of each position, by the number of moves before it.
	Progress func(moves int)
}

// DefaultNodes is a few seconds of one core.
const DefaultNodes = 20_000

const (
	// patience is how many positions in a row may be too hard, before earlier ones are left alone.
	patience = 3
	// Unless a player missed it, an answer of grade 1 must be one of leastChoices moves that stop
	// the opponent's connections, and must do more than complete the mover's own.
	leastChoices = 3
)

// Find returns a game's puzzles in its order, and how many of its positions stay unproved. It
// works back from the end, as far as the solver gets or until ctx ends.
func Find(ctx context.Context, e *engine.Engine, game *record.Game, options Options) (puzzles []Puzzle, unproved int) {
	moves := game.Len()
	for failures := 0; moves >= 0 && failures < patience && ctx.Err() == nil; moves-- {
		if options.Progress != nil {
			options.Progress(moves)
		}
		p := Puzzle{Position: game.PositionAt(moves), Moves: moves}
		if moves < game.Len() {
			ply := game.Ply(moves)
			if ply.Kind == record.Stone {
				p.Position, p.Played = p.Position.WithTurn(ply.Player), ply.Cell
			}
			p.Missed = ply.Player == p.Position.Turn() && ply.Kind != record.Forfeit // unless it is the answer
		} else if moves > 0 && game.Ply(moves-1).Kind.GivesUp() {
			continue // the position before that is the same
		}
		s := solver{ctx, e, cmp.Or(options.Nodes, DefaultNodes)}
		switch s.examine(&p, 1) {
		case tooHard:
			failures, unproved = failures+1, unproved+1
		case sound:
			puzzles = append(puzzles, p)
			fallthrough
		case notPuzzle:
			failures = 0
		}
	}
	slices.Reverse(puzzles)
	return puzzles, unproved + moves + 1
}

// solver is an engine with a budget for all that is asked about one position.
type solver struct {
	ctx    context.Context
	engine *engine.Engine
	left   uint64
}

func (s *solver) settle(p rules.Position) engine.Settlement {
	if s.left == 0 {
		return engine.Settlement{}
	}
	r := s.engine.Settle(s.ctx, p, s.left)
	s.left -= min(r.Nodes, s.left)
	return r
}

type finding int

const (
	skipped finding = iota // no puzzle, whoever wins
	notPuzzle
	tooHard
	sound
)

// examine fills in the answer and the grade, if the position is a puzzle whose answer
// gets at most some share of the policy.
func (s *solver) examine(p *Puzzle, mostPrior float64) finding {
	position, mover := p.Position, p.Position.Turn()
	if _, over := position.Winner(); over || position.Blank() || position.Swappable() ||
		!position.WinningCells(mover).Or(position.WinningCells(mover.Other())).Empty() {
		return skipped
	}
	first := s.settle(position)
	if !first.Proved {
		return tooHard
	} else if first.Move == rules.NoCell || savesBridge(position, first.Move) {
		return notPuzzle
	}
	moves := ranked(s.engine, position)
	prior := moves[slices.IndexFunc(moves, func(m analysis.Candidate) bool { return m.Move == first.Move })].Prior
	p.Answer, p.Grade, p.Missed = first.Move, gradeOf(prior), p.Missed && p.Played != first.Move
	if prior > mostPrior {
		return notPuzzle
	} else if p.Grade == 1 && !p.Missed {
		if c := s.engine.Inspect(position); c.Connected[mover] || c.MustPlay.Count() < leastChoices {
			return notPuzzle
		}
	}
	// A refutation answers every move outside its cells too.
	open := position.Empty().Without(p.Answer)
	for _, m := range moves {
		if !open.Has(m.Move) {
			continue
		}
		reply := s.settle(position.After(m.Move))
		if !reply.Proved {
			return tooHard
		} else if reply.Winner == mover {
			return notPuzzle
		}
		open = open.And(reply.Cells)
	}
	return sound
}

// ranked returns every legal move, the network's likeliest first. Inferior ones have no prior.
func ranked(e *engine.Engine, p rules.Position) []analysis.Candidate {
	_, moves := e.Glance(p)
	rest := p.Empty()
	for _, m := range moves {
		rest = rest.Without(m.Move)
	}
	for cell := range rest.All() {
		moves = append(moves, analysis.Candidate{Move: cell})
	}
	return moves
}

// savesBridge reports whether a move answers an intrusion into a bridge, to a stone or an edge.
func savesBridge(p rules.Position, move rules.Cell) bool {
	x, y := move.XY()
	steps := [...][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}}
	holds := func(player rules.Player, side int) bool {
		x, y := x+steps[side%len(steps)][0], y+steps[side%len(steps)][1]
		if y < 0 || y >= p.Size().Height() {
			return player == rules.Black
		} else if x < 0 || x >= p.Size().Width() {
			return player == rules.White
		}
		return p.Stones(player).Has(rules.CellAt(x, y))
	}
	for side := range steps {
		if holds(p.Turn(), side) && holds(p.Turn().Other(), side+1) && holds(p.Turn(), side+2) {
			return true
		}
	}
	return false
}
