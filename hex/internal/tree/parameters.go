package tree

import (
	"math"

	"bitply/search/mcts"
)

// Parameters holds the numbers of the best-first search that games decide.
type Parameters struct {
	mcts.Parameters
	// PolicyTemperature divides the policy's logits, and ValueScale multiplies the value's.
	PolicyTemperature, ValueScale float32
	// SolverShare is the solver's expansions for each visit of an even position with 60
	// empty cells. Its logarithm grows by SolverLopsided for each unit of the value's
	// logit, and by SolverLate for each factor of e fewer cells.
	SolverShare, SolverLopsided, SolverLate float32
}

// ForLarge is what the large network plays with. At its low ValueScale the search averages
// something close to log-odds. A mean of chances would understate a lead, because the few
// lines that go wrong would outweigh the many that win more clearly.
var ForLarge = Parameters{
	Parameters: mcts.Parameters{
		Exploration: 0.5, ExplorationGrowth: 0.4, VarianceScaling: 0.22, FPUReduction: 0.12,
		ValueWeighting: 0.35, BiasCorrection: 0.26, LCB: 2.4,
	},
	PolicyTemperature: 1.4, ValueScale: 0.35,
	SolverShare: 0.0015, SolverLopsided: 0.35, SolverLate: 1.7,
}

// ForSmall is from SPSA with the small network, on 11x11 at 50 ms a move. SolverShare is
// lower than SPSA's, which scores the same with fewer playouts.
var ForSmall = Parameters{
	Parameters: mcts.Parameters{
		Exploration: 0.83, ExplorationGrowth: 0.71, VarianceScaling: 0.22, FPUReduction: 0.2,
		ValueWeighting: 0.35, BiasCorrection: 0.26, LCB: 2.4,
	},
	PolicyTemperature: 1.4, ValueScale: 0.94,
	SolverShare: 0.0015, SolverLopsided: 0.51, SolverLate: 1.7,
}

// SolvableCells is so few empty cells that most positions are solved within a tournament move.
const SolvableCells = 50

// A position is usually solved within a move if its lesser proof number is under nearProof
// times the expansions that fit.
const nearProof = 2.2

// nearShare is the share of such a position, by ply: together about five sixths of the time. Most
// goes to the moves that the search likes, which the solver's own order may reach only late.
var nearShare = [2]float64{0.5, 1.5}

// ExpansionsPerPlayout is how many take as long as a playout with the small network.
const ExpansionsPerPlayout = 0.4

// solverShare returns how many positions the solver may expand for each visit that the
// search gives a position below the root. Proofs come soonest where the game is one-sided
// or late.
func (p *Parameters) solverShare(emptyCells int, valueLogit float64) float64 {
	return min(float64(p.SolverShare)*p.lopsided(valueLogit)*math.Pow(60/float64(emptyCells), float64(p.SolverLate)), 1)
}

// RootSolverShare is solverShare for the root, where a proof settles the move. Its share
// grows with the visits, since a few hundred expansions seldom prove anything, and grows
// again where the result is clear, since more playouts then add little.
func (p *Parameters) RootSolverShare(emptyCells int, valueLogit float64, visits int) float64 {
	const most = 4 // which leaves the search about a tenth of the time
	if emptyCells <= SolvableCells {
		return most
	}
	return min(min(max(float64(visits)/250, 4), 16)*p.lopsided(valueLogit)*p.solverShare(emptyCells, valueLogit), most)
}

func (p *Parameters) lopsided(valueLogit float64) float64 {
	const surest = 6 // beyond which the network's logits mean little
	return math.Exp(float64(p.SolverLopsided) * min(math.Abs(valueLogit), surest))
}
