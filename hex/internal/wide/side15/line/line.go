// Code generated from hex/internal/line/line.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

// Package line is what self-play needs of one width of bitboard: the position after a line
// of moves, as the network, the graph search and the solver see it.
package line

import (
	"context"
	"iter"
	"sync"

	_ "bitply/bitboard" // or Go would not inline the methods of its sets
	"bitply/hex/internal/planes"
	"bitply/hex/internal/tuning"
	"bitply/hex/internal/wide/side15/board"
	"bitply/hex/internal/wide/side15/cellset"
	"bitply/hex/internal/wide/side15/eval"
	"bitply/hex/internal/wide/side15/features"
	"bitply/hex/internal/wide/side15/solver"
	"bitply/hex/internal/wide/side15/tree"
	"bitply/hex/internal/wide/side15/vc"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// MaxSide is the greatest width and height that this package takes.
const MaxSide = cellset.MaxSide

// replay fills in after each move, as a search does.
func replay(size rules.Size, moves []rules.Cell) board.Board {
	p := rules.NewPosition(size)
	b := board.New(p)
	for _, move := range moves {
		if p = p.After(move); b.Empty.Has(board.Number(move)) {
			b.Play(board.Number(move))
		} else {
			b = board.New(p)
		}
	}
	return b
}

// Planes sets the network's input after some moves, unless fill-in has ended the game.
func Planes(size rules.Size, moves []rules.Cell, grid *planes.Grid) bool {
	b := replay(size, moves)
	if b.Empty.Empty() {
		return false
	}
	var in features.Input
	in.Set(&b, b.Vulnerable())
	*grid = in.Grid
	return true
}

// Line implements the interface of that name in package selfplay.
type Line struct {
	board board.Board
	game  *tree.BestFirst
	graph *mcts.Searcher
}

// New returns one with room for the last few searches of so many visits.
// A GPU's batch has thousands of players, so that room is small.
func New(p *tuning.Parameters, network eval.Network, visits int) *Line {
	positions := 6 * (visits + 16)
	cache := eval.NewCache(make([]byte, positions*(cellset.Capacity+40)), func() eval.Network { return network })
	game := tree.NewUnaided(p, cache.NewEvaluator())
	return &Line{game: game, graph: mcts.New(p.Parameters, make([]byte, positions*160), game)}
}

func (l *Line) Set(size rules.Size, moves []rules.Cell) (over bool) {
	l.board = replay(size, moves)
	return l.board.Empty.Empty()
}

func (l *Line) Value() float32 {
	l.game.SetRoot(&l.board, l.board.Empty)
	e := l.game.Evaluate(0)
	return e.Value + float32(e.Proof)
}

func (l *Line) Moves() iter.Seq2[rules.Cell, float32] {
	l.game.SetRoot(&l.board, l.board.Empty)
	choices := l.game.Moves(0, nil)
	return func(yield func(rules.Cell, float32) bool) {
		for _, c := range choices {
			if !yield(board.Cell(int(c.Move)), c.Prior) {
				return
			}
		}
	}
}

func (l *Line) After(move rules.Cell) *mcts.Searcher {
	next := l.board
	next.Play(board.Number(move))
	l.game.SetRoot(&next, next.Empty)
	return l.graph
}

// These take megabytes, so players share them. The solver orders its work by the built-in
// network, so nobody waits for a GPU's batch while holding one.
var (
	hSearches = sync.Pool{New: func() any { return new(vc.HSearch) }}
	solvers   = sync.Pool{New: func() any { return solver.New(solver.Options{Threads: 1, Memory: make([]byte, 8<<20)}) }}
)

func (l *Line) Connect() (mcts.Proof, rules.Cells) {
	if winner, over := l.board.Winner(); over {
		return l.proof(winner), rules.Cells{}
	}
	s := hSearches.Get().(*vc.HSearch)
	defer hSearches.Put(s)
	switch s.Connect(&l.board) {
	case vc.Won:
		return mcts.Won, rules.Cells{}
	case vc.Lost:
		return mcts.Lost, rules.Cells{}
	}
	return mcts.Unproved, board.Unpack(s.Moves)
}

func (l *Line) proof(winner rules.Player) mcts.Proof {
	if winner == l.board.Turn {
		return mcts.Won
	}
	return mcts.Lost
}

func (l *Line) Solve(expansions int) (mcts.Proof, rules.Cell) {
	s := solvers.Get().(*solver.Solver)
	defer solvers.Put(s)
	r := s.Solve(context.Background(), &l.board, uint64(expansions), nil)
	if !r.Solved {
		return mcts.Unproved, rules.NoCell
	}
	return l.proof(rules.Player(r.Proof.Winner)), board.Cell(int(r.Proof.Move))
}
