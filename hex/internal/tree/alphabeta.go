package tree

import (
	"context"
	"math"

	"bitply/hex/analysis"
	"bitply/hex/internal/board"
	"bitply/hex/internal/cellset"
	"bitply/hex/internal/solver"
	"bitply/hex/rules"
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

// AlphaBeta is a [search.Game] whose moves [AlphaBeta.Line] translates. It reduces each move's
// depth by its prior, as late move reductions do. The distance of a proved score counts
// plies to the proof, not to the end of the game.
type AlphaBeta struct {
	stack
	// Expected, if it is one of the root's choices, is tried first.
	Expected  rules.Cell
	numbering numbering
	forks     int
	// asked counts calls of Moves by the low bits of the key. A clash costs only time.
	asked [1 << 14]uint8
}

// NewAlphaBeta returns a game that can be forked for each of the solver's other threads.
func NewAlphaBeta(s *solver.Solver) *AlphaBeta {
	return &AlphaBeta{stack: newStack(s, 0), Expected: rules.NoCell}
}

// Root implements [search.Game].
func (g *AlphaBeta) Root() search.Root {
	return search.Root{Key: g.boards[0].Key(), Selective: true, PointsPerPly: analysis.PointsPerLogit / 2, TableDepth: 1}
}

// Fork implements [search.Game].
func (g *AlphaBeta) Fork() search.Game {
	g.forks++
	fork := &AlphaBeta{stack: newStack(g.solver, g.forks), Expected: rules.NoCell}
	fork.stack.SetRoot(&g.boards[0], g.choices)
	fork.numbering = g.numbering.fork()
	return fork
}

// Play implements [search.Game].
func (g *AlphaBeta) Play(ply int, move search.Move) uint64 {
	if g.numbering.leave(ply, move) {
		return ^g.boards[ply].Key()
	}
	return g.play(ply, g.numbering.cell(ply, move))
}

// SetRoot gives the position at ply 0, and its choices of move.
func (g *AlphaBeta) SetRoot(root *board.Board, choices cellset.Set) {
	g.stack.SetRoot(root, choices)
	if g.numbering.reset(root.Size); !choices.Empty() && !board.Narrow(root.Size) {
		g.numbering.rank(0, g.evaluator.Evaluate(root), choices)
	}
}

// Line returns the cells of a line from the root, which has at least its first.
func (g *AlphaBeta) Line(pv []search.Move) (cells []int) {
	b, n := g.boards[0], g.numbering.fork()
	for ply, move := range pv {
		if ply > 0 && (move == unlisted || b.Empty.Empty()) {
			break
		} else if ply > 0 && !board.Narrow(b.Size) {
			n.rank(ply, g.evaluator.Evaluate(&b), b.Empty)
		}
		cell := n.cell(ply, min(move, n.last(ply)))
		if !b.Empty.Has(cell) {
			break
		}
		cells = append(cells, cell)
		b.Play(cell)
	}
	return cells
}

func (g *AlphaBeta) proved(ply int, r *solver.Result) search.Score {
	if g.moverWins(ply, r) {
		return search.Win(1)
	}
	return search.Loss(0)
}

// Evaluate implements [search.Game].
func (g *AlphaBeta) Evaluate(ply int) search.Score {
	if g.numbering.left(ply) {
		return search.MaxGuess
	}
	if r, _ := g.known(ply); r.Solved {
		return g.proved(ply, &r)
	}
	return Score(float64(g.evaluator.Evaluate(&g.boards[ply]).ValueLogit))
}

// Moves implements [search.Game].
func (g *AlphaBeta) Moves(ply int, list *search.MoveList) (count int, score search.Score) {
	if g.numbering.left(ply) {
		return 0, search.MaxGuess
	}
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
	if ply > 0 && !board.Narrow(b.Size) {
		g.numbering.rank(ply, e, b.Empty)
	}
	var room [rankedMoves]cellset.Index
	ranked, total := room[:e.Rank(room[:], rest)], 0.0
	for _, cell := range ranked {
		total += math.Exp(float64(e.Logit(int(cell))))
	}
	total = math.Log(total)
	reduction := func(cell cellset.Index) int { return int(ReductionPerNat*(total-float64(e.Logit(int(cell)))) + 0.5) }
	add := func(cell, reduction int) {
		if move := g.numbering.move(ply, cell); rest.Has(cell) && move != unlisted {
			list[count] = search.NewCandidate(move, search.MaxOrder-count, reduction)
			count, rest = count+1, rest.Without(cell)
		}
	}
	if ply == 0 && g.Expected != rules.NoCell {
		add(board.Number(g.Expected), reduction(ranked[0]))
	}
	for _, cell := range ranked {
		add(int(cell), reduction(cell))
	}
	for cell := range rest.Cells() {
		add(cell, unrankedReduction)
	}
	if !rest.Empty() {
		list[count] = search.NewCandidate(unlisted, 0, unrankedReduction)
		count++
	}
	return count, search.Draw
}
