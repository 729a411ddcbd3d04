// Code generated from hex/internal/tree/bestfirst.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package tree

import (
	"context"
	"math"
	"sync/atomic"

	"bitply/hex/internal/timeman"
	"bitply/hex/internal/tuning"
	"bitply/hex/internal/wide/side19/board"
	"bitply/hex/internal/wide/side19/cellset"
	"bitply/hex/internal/wide/side19/eval"
	"bitply/hex/internal/wide/side19/solver"
	"bitply/hex/rules"
	"bitply/search"
	"bitply/search/mcts"
)

// BestFirst is an [mcts.Game] and an [mcts.Prover] whose moves are cell numbers.
type BestFirst struct {
	stack
	// Budget, if not nil, bounds and counts the solver's work.
	Budget *Budget
	// Cost is a playout's, against one with the small network. The solver's share grows with it.
	Cost float64
	// Breadth is that of analysis.Limits.
	Breadth    float64
	parameters *tuning.Parameters
	weights    [256]float32                 // of a move's prior, by eval.Entry.Behind
	moves      [cellset.Capacity + 1]uint16 // the one that led to each ply, from index 1
}

// Budget is shared by the threads of a search.
type Budget struct {
	Expanded atomic.Uint64
	Most     uint64 // 0 for no limit
}

// NewBestFirst returns a game for one of the solver's threads.
func NewBestFirst(p *tuning.Parameters, s *solver.Solver, thread int) *BestFirst {
	g := NewUnaided(p, s.Threads[thread].Evaluator)
	g.stack = newStack(s, thread)
	return g
}

// NewUnaided returns a game that goes without the solver.
func NewUnaided(p *tuning.Parameters, e *eval.Evaluator) *BestFirst {
	g := &BestFirst{stack: stack{evaluator: e}, Cost: 1, parameters: p}
	for behind := range g.weights {
		g.weights[behind] = float32(math.Exp(-float64(behind) / eval.StepsPerNat / float64(p.PolicyTemperature)))
	}
	return g
}

// restricted reports whether the position at ply may not take every move. What is
// proved of the whole position then says nothing.
func (g *BestFirst) restricted(ply int) bool { return ply == 0 && g.choices != g.boards[0].Empty }

// Key implements [mcts.Game]. A restricted root gets a node of its own.
func (g *BestFirst) Key() uint64 {
	if g.restricted(0) {
		return g.boards[0].Key() ^ search.ZobristKey("hex choices", int(board.StonesKey(g.boards[0].Size, rules.Black, g.choices)))
	}
	return g.boards[0].Key()
}

// Play implements [mcts.Game].
func (g *BestFirst) Play(ply int, move mcts.Move) uint64 {
	if !g.boards[ply].Empty.Has(int(move)) {
		return 0 // the move is from a forged state file, and leads nowhere
	}
	g.moves[ply+2] = uint16(move)
	return g.play(ply, int(move))
}

// Value returns the search's value for the network's logit.
func (g *BestFirst) Value(logit float32) float32 {
	return float32(math.Tanh(float64(g.parameters.ValueScale * logit / 2)))
}

// Logit is the inverse of Value, short of infinity.
func (g *BestFirst) Logit(value float32) float64 {
	const surest = 1 - 1e-6
	return 2 * math.Atanh(min(max(float64(value), -surest), surest)) / float64(g.parameters.ValueScale)
}

func (g *BestFirst) proof(ply int, r *solver.Result) (mcts.Proof, mcts.Move) {
	switch {
	case !r.Solved || g.restricted(ply):
		return mcts.Unproved, mcts.NoMove
	case !g.moverWins(ply, r):
		return mcts.Lost, mcts.NoMove
	case g.boards[ply].Empty.Has(int(r.Proof.Move)):
		return mcts.Won, mcts.Move(r.Proof.Move)
	}
	return mcts.Won, mcts.NoMove
}

// Evaluate implements [mcts.Game].
func (g *BestFirst) Evaluate(ply int) (e mcts.Evaluation) {
	r, _ := g.known(ply)
	if e.Proof, e.Move = g.proof(ply, &r); e.Proof == mcts.Unproved {
		e.Value, e.Pattern = g.Value(g.evaluator.Evaluate(&g.boards[ply]).ValueLogit), g.pattern(ply)
	}
	return e
}

// pattern hashes the last two moves, and the stones round the last.
func (g *BestFirst) pattern(ply int) uint16 {
	if ply < 2 {
		return 0
	}
	b, last := &g.boards[ply], int(g.moves[ply+1])
	local := uint64(b.Ring(last))<<17 + uint64(board.ID(last)<<9+board.ID(int(g.moves[ply]))<<1) + uint64(b.Turn)
	const goldenRatio = 0x9e3779b97f4a7c15
	return uint16(local * goldenRatio >> 48)
}

// Moves implements [mcts.Game].
func (g *BestFirst) Moves(ply int, list []mcts.Choice) []mcts.Choice {
	moves := g.choices
	if !g.restricted(ply) {
		r, _ := g.known(ply)
		moves = g.open(ply, &r)
	}
	if moves.Empty() {
		return list
	}
	e, first, total := g.evaluator.Evaluate(&g.boards[ply]), len(list), float32(0)
	for cell := range moves.Cells() {
		weight := g.weights[e.Behind[cell&cellset.Mask]]
		if ply == 0 && g.Breadth > 0 {
			weight = float32(math.Pow(float64(weight), 1/(1+g.Breadth)))
		}
		list, total = append(list, mcts.Choice{Move: mcts.Move(cell), Prior: weight}), total+weight
	}
	for i := first; i < len(list); i++ {
		list[i].Prior /= total
	}
	return list
}

// Prove implements [mcts.Prover]. The solver's first expansion is H-search, which may
// decide the position or narrow it to its must-play region. Later ones refute moves.
func (g *BestFirst) Prove(ctx context.Context, ply, before, visits int, value float32) (mcts.Proof, mcts.Move) {
	b := &g.boards[ply]
	if g.solver == nil || b.Empty.Empty() {
		return mcts.Unproved, mcts.NoMove
	}
	if float32(visits) >= g.parameters.SymmetryVisits {
		g.evaluator.Symmetrize(b)
	}
	share := timeman.SolverShare(g.parameters, b.Empty.Count(), g.Logit(value))
	if ply == 0 {
		share = timeman.RootSolverShare(g.parameters, b.Empty.Count(), g.Logit(value), visits)
	}
	share *= g.Cost
	budget := uint64(share*float64(visits)) - uint64(share*float64(before))
	if most := g.Budget.Most; most > 0 {
		budget = min(budget, most-min(most, g.Budget.Expanded.Load()))
	}
	var r solver.Result
	if budget == 0 || g.restricted(ply) {
		r, _ = g.known(ply)
	} else {
		r = g.prove(ctx, ply, budget)
		g.Budget.Expanded.Add(r.Expanded)
	}
	return g.proof(ply, &r)
}
