package tree

import (
	"context"
	"math"
	"slices"

	"bitply/hex/analysis"
	"bitply/hex/internal/core"
	"bitply/hex/rules"
	"bitply/search"
	"bitply/search/mcts"
)

const (
	// ReductionPerNat turns the logarithm of a move's prior into plies of reduction.
	ReductionPerNat = 1.5
	// So many moves are ranked. The rest are searched only when all those lose.
	rankedMoves, unrankedReduction = 16, 100
	// H-search waits until a position's moves have been asked for this often.
	hSearchAfter = 6
)

// Alpha-beta has 8 bits for a move, and room for 128 in a position. On a narrow board a move is
// its cell's ID. On a wide one it is its rank by the policy, and a placeholder stands for all that
// rank lower. That is scored as all but lost, so that leaving them out never proves a loss.
const placeholder = search.Move(len(search.MoveList{}) - 1)

// AlphaBeta is a [search.Game] whose moves [AlphaBeta.Line] translates. It reduces each move's
// depth by its prior, as late move reductions do. The distance of a proved score counts
// plies to the proof, not to the end of the game.
type AlphaBeta struct {
	stack
	// Expected, if it is one of the root's choices, is tried first.
	Expected rules.Cell
	spare    []Thread
	narrow   bool
	ranks    [search.MaxPly + 1][]rules.Cell // on a wide board, the cells of each ply's moves
	skipped  [search.MaxPly + 2]bool         // the placeholder led to this ply
	// asked counts calls of Moves by the low bits of the key. A clash costs only time.
	asked [1 << 14]uint8
}

// NewAlphaBeta returns the first thread's game, which can be forked for each of the others.
// The root's moves are the choices.
func NewAlphaBeta(threads []Thread, root core.Board, choices rules.Cells) *AlphaBeta {
	g := &AlphaBeta{stack: stack{Thread: threads[0]}, spare: threads[1:], narrow: core.Narrow(root.Size())}
	if g.SetRoot(root, choices); !choices.Empty() {
		g.rank(0, root, choices)
	}
	return g
}

func (g *AlphaBeta) rank(ply int, b core.Board, moves rules.Cells) {
	if !g.narrow {
		g.ranks[ply] = g.Evaluator.Evaluate(b).Ranked(g.ranks[ply][:0], moves, int(placeholder)+1)
	}
}

func (g *AlphaBeta) move(ply int, cell rules.Cell) search.Move {
	if g.narrow {
		return search.Move(core.ID(cell))
	} else if rank := slices.Index(g.ranks[ply], cell); rank >= 0 {
		return search.Move(rank)
	}
	return placeholder
}

func (g *AlphaBeta) cell(ply int, move search.Move) rules.Cell {
	if g.narrow {
		return rules.CellAt(int(move)%core.NarrowSide, int(move)/core.NarrowSide)
	}
	return g.ranks[ply][min(int(move), len(g.ranks[ply])-1)]
}

// Root implements [search.Game].
func (g *AlphaBeta) Root() search.Root {
	return search.Root{Key: g.boards[0].Key(), Selective: true, PointsPerPly: analysis.PointsPerLogit / 2, TableDepth: 1}
}

// Fork implements [search.Game].
func (g *AlphaBeta) Fork() search.Game {
	fork := g.twin(g.spare[0])
	g.spare = g.spare[1:]
	return fork
}

// twin returns a game with the same root, and the same numbers for its moves.
func (g *AlphaBeta) twin(t Thread) *AlphaBeta {
	twin := &AlphaBeta{stack: stack{Thread: t}, narrow: g.narrow}
	twin.SetRoot(g.boards[0], g.choices)
	twin.ranks[0] = g.ranks[0]
	return twin
}

// Play implements [search.Game].
func (g *AlphaBeta) Play(ply int, move search.Move) uint64 {
	if g.skipped[ply+1] = move == placeholder; move == placeholder {
		return ^g.boards[ply].Key()
	}
	return g.play(ply, g.cell(ply, move))
}

// Line returns the cells of a line from the root, which has at least its first.
func (g *AlphaBeta) Line(pv []search.Move) (cells []rules.Cell) {
	twin := g.twin(g.Thread)
	for ply, move := range pv {
		if b := twin.boards[ply]; ply > 0 && (move == placeholder || b.Result() != mcts.Unproved) {
			break
		} else if ply > 0 {
			twin.rank(ply, b, b.Empty())
		}
		if twin.play(ply, twin.cell(ply, move)) == 0 {
			break
		}
		cells = append(cells, twin.cell(ply, move))
	}
	return cells
}

func provedScore(proof mcts.Proof) search.Score {
	if proof == mcts.Won {
		return search.Win(1)
	}
	return search.Loss(0)
}

// Static returns the solver's result for a board if it has one, and otherwise the network's score.
func (t Thread) Static(b core.Board) search.Score {
	if r, _ := t.Solver.Known(b); r.Proof != mcts.Unproved {
		return provedScore(r.Proof)
	}
	return Score(float64(t.Evaluator.Evaluate(b).ValueLogit))
}

// Evaluate implements [search.Game].
func (g *AlphaBeta) Evaluate(ply int) search.Score {
	if g.skipped[ply] {
		return search.MaxGuess
	}
	return g.Static(g.boards[ply])
}

// Moves implements [search.Game].
func (g *AlphaBeta) Moves(ply int, list *search.MoveList) (count int, score search.Score) {
	if g.skipped[ply] {
		return 0, search.MaxGuess
	}
	b, rest := g.boards[ply], g.choices
	r, examined := g.known(ply)
	if asked := &g.asked[b.Key()%uint64(len(g.asked))]; !examined && ply > 0 {
		if *asked = (*asked + 1) % hSearchAfter; *asked == 0 {
			r = g.Solver.Prove(context.Background(), g.Number, b, 1)
		}
	}
	if r.Proof != mcts.Unproved && (ply > 0 || b.Result() != mcts.Unproved) {
		return 0, provedScore(r.Proof)
	} else if ply > 0 {
		rest = g.open(ply, r)
		g.rank(ply, b, b.Empty())
	}
	e, total := g.Evaluator.Evaluate(b), 0.0
	ranked := e.Ranked(make([]rules.Cell, 0, rankedMoves), rest, rankedMoves)
	for _, cell := range ranked {
		total += math.Exp(e.Logit(cell))
	}
	total = math.Log(total)
	reduction := func(cell rules.Cell) int { return int(ReductionPerNat*(total-e.Logit(cell)) + 0.5) }
	add := func(cell rules.Cell, reduction int) {
		if move := g.move(ply, cell); rest.Has(cell) && move != placeholder {
			list[count] = search.NewCandidate(move, search.MaxOrder-count, reduction)
			count, rest = count+1, rest.Without(cell)
		}
	}
	if ply == 0 && g.Expected != rules.NoCell {
		add(g.Expected, reduction(ranked[0]))
	}
	for _, cell := range ranked {
		add(cell, reduction(cell))
	}
	for cell := range rest.All() {
		add(cell, unrankedReduction)
	}
	if !rest.Empty() {
		list[count] = search.NewCandidate(placeholder, 0, unrankedReduction)
		count++
	}
	return count, search.Draw
}
