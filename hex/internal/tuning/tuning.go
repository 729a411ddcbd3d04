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

// Engine is what a new engine copies. Only the tuner's players change it.
var Engine = Parameters{
	Parameters: mcts.Parameters{
		Exploration: 1.0, ExplorationGrowth: 0.4, VarianceScaling: 0.4, FPUReduction: 0.25,
		ValueWeighting: 0.3, BiasCorrection: 0.3, LCB: 3,
	},
	PolicyTemperature: 1.2, ValueScale: 0.8, SymmetryVisits: 16,
	SolverShare: 0.02, SolverLopsided: 0.5, SolverLate: 2,
}
