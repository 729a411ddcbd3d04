package tree

import (
	"context"
	"math"

	"bitply/hex"
	"bitply/hex/internal/solver"
	"bitply/search"
)

const (
	// ReductionPerNat turns the logarithm of a move's prior into plies of reduction.
	ReductionPerNat = 1.5
	// So many moves are ranked. The rest are searched only when all those lose.
	rankedMoves, unrankedReduction = 16, 100
	// H-search waits until a position's moves have been asked for this often.
	hSearchAfter = 6
)

// AlphaBeta is a [search.Game] whose moves are cell numbers. It reduces each move's
// depth by its prior, as late move reductions do. The distance of a proved score counts
// plies to the proof, not to the end of the game.
type AlphaBeta struct {
	stack
	// Expected, if it is one of the root's choices, is tried first.
	Expected hex.Cell
	forks    int
	// asked counts calls of Moves by the low bits of the key. A clash costs only time.
	asked [1 << 14]uint8
}

// NewAlphaBeta returns a game that can be forked for each of the solver's other threads.
func NewAlphaBeta(s *solver.Solver) *AlphaBeta {
	return &AlphaBeta{stack: newStack(s, 0), Expected: hex.NoCell}
}

// Root implements [search.Game].
func (g *AlphaBeta) Root() search.Root {
	return search.Root{Key: g.boards[0].Key(), Selective: true, PointsPerPly: PointsPerLogit / 2, TableDepth: 1}
}

// Fork implements [search.Game].
func (g *AlphaBeta) Fork() search.Game {
	g.forks++
	fork := &AlphaBeta{stack: newStack(g.solver, g.forks), Expected: hex.NoCell}
	fork.SetRoot(&g.boards[0], g.choices)
	return fork
}

// Play implements [search.Game].
func (g *AlphaBeta) Play(ply int, move search.Move) uint64 { return g.play(ply, int(move)) }

func (g *AlphaBeta) proved(ply int, r *solver.Result) search.Score {
	if g.moverWins(ply, r) {
		return search.Win(1)
	}
	return search.Loss(0)
}

// Evaluate implements [search.Game].
func (g *AlphaBeta) Evaluate(ply int) search.Score {
	if r, _ := g.known(ply); r.Solved {
		return g.proved(ply, &r)
	}
	return Score(float64(g.evaluator.Evaluate(&g.boards[ply]).ValueLogit))
}

// Moves implements [search.Game].
func (g *AlphaBeta) Moves(ply int, list *search.MoveList) (count int, score search.Score) {
	b := &g.boards[ply]
	r, examined := g.known(ply)
	if asked := &g.asked[b.Key()%uint64(len(g.asked))]; !examined && ply > 0 {
		if *asked = (*asked + 1) % hSearchAfter; *asked == 0 {
			r = g.prove(context.Background(), ply, 1)
		}
	}
	if r.Solved && (ply > 0 || b.Empty.Empty()) {
		return 0, g.proved(ply, &r)
	}
	rest := g.choices
	if ply > 0 {
		rest = g.open(ply, &r)
	}
	e := g.evaluator.Evaluate(b)
	var room [rankedMoves]uint8
	ranked, total := room[:e.Rank(room[:], rest)], 0.0
	for _, cell := range ranked {
		total += math.Exp(float64(e.Logit(int(cell))))
	}
	total = math.Log(total)
	reduction := func(cell uint8) int { return int(ReductionPerNat*(total-float64(e.Logit(int(cell)))) + 0.5) }
	add := func(cell, reduction int) {
		if rest.Has(cell) {
			list[count] = search.NewCandidate(search.Move(cell), search.MaxOrder-count, reduction)
			count, rest = count+1, rest.Without(cell)
		}
	}
	if ply == 0 && g.Expected != hex.NoCell {
		add(int(g.Expected), reduction(ranked[0]))
	}
	for _, cell := range ranked {
		add(int(cell), reduction(cell))
	}
	for cell := range rest.Cells() {
		add(cell, unrankedReduction)
	}
	return count, search.Draw
}
