// Package tuning holds the numbers of the best-first search that games decide.
package tuning

import "bitply/search/mcts"

// Parameters is a set of them.
type Parameters struct {
	mcts.Parameters
	// PolicyTemperature divides the policy's logits, and ValueScale multiplies the value's.
	PolicyTemperature, ValueScale float32
	// SymmetryVisits is how many visits earn a position an evaluation of its half turn.
	SymmetryVisits float32
	// SolverShare is the solver's expansions for each visit of an even position with 60
	// empty cells. Its logarithm grows by SolverLopsided for each unit of the value's
	// logit, and by SolverLate for each factor of e fewer cells.
	SolverShare, SolverLopsided, SolverLate float32
}

// Engine is what a new engine copies, and only the tuner's players change it. The values
// are from SPSA on 11x11 at 50 ms a move; see docs/training.md. SolverShare is lower than
// SPSA's, which scores the same with fewer playouts.
var Engine = Parameters{
	Parameters: mcts.Parameters{
		Exploration: 0.83, ExplorationGrowth: 0.71, VarianceScaling: 0.22, FPUReduction: 0.2,
		ValueWeighting: 0.35, BiasCorrection: 0.26, LCB: 2.4,
	},
	PolicyTemperature: 1.4, ValueScale: 0.94, SymmetryVisits: 22,
	SolverShare: 0.0015, SolverLopsided: 0.51, SolverLate: 1.7,
}

// Confidence multiplies the log-odds that the engine reports: temperature scaling. The
// networks learn from quick, noisy games, where a lead is thrown away far more often than
// the search does. It is fitted by train calibrate, and changes no move of a search.
const Confidence = 2.4
