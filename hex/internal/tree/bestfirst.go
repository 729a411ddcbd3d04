package tree

import (
	"context"
	"math"
	"sync/atomic"

	"bitply/hex/internal/core"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// BestFirst is an [mcts.Game] and an [mcts.Prover] whose moves are cell numbers.
type BestFirst struct {
	stack
	// Budget bounds and counts the solver's work.
	Budget *Budget
	// Cost is a playout's, against one with the small network. The solver's share grows with it.
	Cost float64
	// Breadth is that of analysis.Limits.
	Breadth    float64
	parameters *Parameters
	width      *core.Width
	weights    [256]float32                                // of a move's prior, by core.Entry.Behind
	moves      [rules.MaxSide*rules.MaxSide + 2]rules.Cell // the one that led to each ply
	// A root that may not take every move has a node of its own, since what is proved of the
	// whole position says nothing of it. For any other, this is 0.
	restriction uint64
}

// Budget is shared by the threads of a search.
type Budget struct {
	Expanded atomic.Uint64
	Most     uint64 // 0 for no limit
	// Fitting is how many expansions the whole move has time for, or 0 if that is not known.
	Fitting atomic.Uint64
}

// NewBestFirst returns one thread's game.
func NewBestFirst(p *Parameters, t Thread) *BestFirst {
	g := &BestFirst{stack: stack{Thread: t}, Cost: 1, parameters: p, width: t.Core.Width()}
	for behind := range g.weights {
		g.weights[behind] = float32(math.Exp(-float64(behind) / core.StepsPerNat / float64(p.PolicyTemperature)))
	}
	return g
}

// SetRoot gives the position at ply 0, and its choices of move.
func (g *BestFirst) SetRoot(root core.Board, choices rules.Cells) {
	if g.stack.SetRoot(root, choices); choices == root.Empty() {
		g.restriction = 0
		return
	}
	marked := rules.NewPosition(root.Size())
	for cell := range choices.All() {
		marked = marked.With(rules.Black, cell)
	}
	g.restriction = ^g.Core.Unfilled(marked, rules.Cells{}).Key()
}

func (g *BestFirst) restricted(ply int) bool { return ply == 0 && g.restriction != 0 }

// Key implements [mcts.Game].
func (g *BestFirst) Key() uint64 { return g.boards[0].Key() ^ g.restriction }

// Play implements [mcts.Game].
func (g *BestFirst) Play(ply int, move mcts.Move) uint64 {
	g.moves[ply+1] = g.width.Cell(int(move))
	return g.play(ply, g.moves[ply+1])
}

// Logit returns the network's logit for a value of the search, short of infinity.
func (g *BestFirst) Logit(value float32) float64 {
	const surest = 1 - 1e-6
	return 2 * math.Atanh(min(max(float64(value), -surest), surest)) / float64(g.parameters.ValueScale)
}

func (g *BestFirst) proof(ply int, r core.Result) (mcts.Proof, mcts.Move) {
	switch {
	case g.restricted(ply):
		return mcts.Unproved, mcts.NoMove
	case r.Proof == mcts.Won && g.boards[ply].Empty().Has(r.Move):
		return mcts.Won, mcts.Move(g.width.Number(r.Move))
	}
	return r.Proof, mcts.NoMove
}

// Evaluate implements [mcts.Game].
func (g *BestFirst) Evaluate(ply int) (e mcts.Evaluation) {
	r, _ := g.known(ply)
	if e.Proof, e.Move = g.proof(ply, r); e.Proof == mcts.Unproved {
		logit := g.Evaluator.Evaluate(g.boards[ply]).ValueLogit
		e.Value, e.Pattern = float32(math.Tanh(float64(g.parameters.ValueScale*logit/2))), g.pattern(ply)
	}
	return e
}

// pattern hashes the last two moves, and the stones round the last.
func (g *BestFirst) pattern(ply int) uint16 {
	if ply < 2 {
		return 0
	}
	b, last := g.boards[ply], g.moves[ply]
	local := uint64(b.Ring(last))<<17 + uint64(core.ID(last)<<9+core.ID(g.moves[ply-1])<<1) + uint64(b.Turn())
	const goldenRatio = 0x9e3779b97f4a7c15
	return uint16(local * goldenRatio >> 48)
}

// Moves implements [mcts.Game].
func (g *BestFirst) Moves(ply int, list []mcts.Choice) []mcts.Choice {
	moves := g.choices
	if !g.restricted(ply) {
		r, _ := g.known(ply)
		moves = g.open(ply, r)
	}
	if moves.Empty() {
		return list
	}
	behind, first, total := g.Evaluator.Evaluate(g.boards[ply]).Behind, len(list), float32(0)
	for cell := range moves.All() {
		number := g.width.Number(cell)
		weight := g.weights[behind[number]]
		if ply == 0 && g.Breadth > 0 {
			weight = float32(math.Pow(float64(weight), 1/(1+g.Breadth)))
		}
		list, total = append(list, mcts.Choice{Move: mcts.Move(number), Prior: weight}), total+weight
	}
	for i := first; i < len(list); i++ {
		list[i].Prior /= total
	}
	return list
}

// Prove implements [mcts.Prover]. The solver's first expansion is H-search, which may
// decide the position or narrow it to its must-play region. Later ones refute moves.
func (g *BestFirst) Prove(ctx context.Context, ply, before, visits int, value float32) (mcts.Proof, mcts.Move) {
	b := g.boards[ply]
	if g.Solver == nil || b.Result() != mcts.Unproved {
		return mcts.Unproved, mcts.NoMove
	}
	share := g.parameters.solverShare(b.Empty().Count(), g.Logit(value))
	if ply == 0 {
		share = g.parameters.RootSolverShare(b.Empty().Count(), g.Logit(value), visits)
	}
	if fitting := g.Budget.Fitting.Load(); ply <= 1 && fitting > 0 {
		if r, examined := g.known(ply); examined && float64(r.Estimate) < nearProof*float64(fitting) {
			share = max(share, nearShare[ply])
		}
	}
	share *= g.Cost
	budget := uint64(share*float64(visits)) - uint64(share*float64(before))
	if most := g.Budget.Most; most > 0 {
		budget = min(budget, most-min(most, g.Budget.Expanded.Load()))
	}
	if budget == 0 || g.restricted(ply) {
		r, _ := g.known(ply)
		return g.proof(ply, r)
	}
	r := g.Solver.Prove(ctx, g.Number, b, budget)
	g.Budget.Expanded.Add(r.Expanded)
	return g.proof(ply, r)
}
