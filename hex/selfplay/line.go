package selfplay

import (
	"context"
	"iter"
	"sync"

	"bitply/hex/internal/core"
	"bitply/hex/internal/tree"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// replay yields the board before each move, and after the last. It fills in after each, as a search does.
func replay(size rules.Size, moves []rules.Cell) iter.Seq[core.Board] {
	return func(yield func(core.Board) bool) {
		p, c := rules.NewPosition(size), tree.CoreFor(size)
		b := c.Filled(p)
		for i := 0; yield(b) && i < len(moves); i++ {
			if p = p.After(moves[i]); b.Follow(b, moves[i]) == 0 {
				b = c.Filled(p)
			}
		}
	}
}

// line is the position after some moves, as the network, the graph search and the solver see it.
// Values go from -1 to 1, and they and proofs are for the player to move.
type line struct {
	size  rules.Size
	board core.Board
	game  *tree.BestFirst
	graph *mcts.Searcher
}

// newLine returns one with room for the last few searches of so many visits.
func newLine(size rules.Size, network core.Network, visits int) *line {
	c, positions := tree.CoreFor(size), 6*(visits+16)
	evaluator := c.NewEvaluators(make([]byte, positions*(c.Width().Capacity()+40)), network)[0]
	game := tree.NewBestFirst(&parameters, tree.Thread{Core: c, Evaluator: evaluator})
	return &line{size: size, game: game, graph: mcts.New(parameters.Parameters, make([]byte, positions*160), game)}
}

// set reports whether fill-in ends the game.
func (l *line) set(moves []rules.Cell) (over bool) {
	for b := range replay(l.size, moves) {
		l.board = b
	}
	return l.board.Result() != mcts.Unproved
}

func (l *line) root(b core.Board) *tree.BestFirst {
	l.game.SetRoot(b, b.Empty())
	return l.game
}

// value returns the network's.
func (l *line) value() float32 {
	e := l.root(l.board).Evaluate(0)
	return e.Value + float32(e.Proof)
}

// moves yields those that are worth trying, with their priors.
func (l *line) moves() iter.Seq2[rules.Cell, float32] {
	choices := l.root(l.board).Moves(0, nil)
	return func(yield func(rules.Cell, float32) bool) {
		for i := 0; i < len(choices) && yield(l.game.Core.Width().Cell(int(choices[i].Move)), choices[i].Prior); i++ {
		}
	}
}

// after returns the graph, with the position after a move as its root.
func (l *line) after(move rules.Cell) *mcts.Searcher {
	l.root(l.board.After(move))
	return l.graph
}

// connect returns what H-search proves, or else the moves of the must-play region.
func (l *line) connect() (proof mcts.Proof, moves rules.Cells) {
	if proof = l.board.Result(); proof != mcts.Unproved {
		return proof, moves
	} else if l.board.Threat(l.board.Turn()).Semi {
		return mcts.Won, moves
	} else if moves = l.board.Threat(l.board.Turn().Other()).MustPlay.And(l.board.Moves()); moves.Empty() {
		return mcts.Lost, moves
	}
	return mcts.Unproved, moves
}

// Solvers take megabytes, so players share them, in a pool for each width.
var solvers [rules.MaxSide + 1]sync.Pool

func (l *line) solve(expansions int) core.Result {
	pool := &solvers[l.game.Core.Width().MaxSide]
	solver, found := pool.Get().(core.Solver)
	if !found {
		solver = l.game.Core.NewSolver(make([]byte, 8<<20), 1)
	}
	defer pool.Put(solver)
	return solver.Solve(context.Background(), l.board, uint64(expansions), nil)
}
