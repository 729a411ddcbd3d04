package tuning

// Method holds the choices of self-play. docs/training.md says what each gave.
type Method struct {
	// Simulations is for a move that becomes a sample, and DeepShare is the share of such
	// moves. The rest get CheapSimulations: KataGo's playout cap randomisation.
	Simulations, CheapSimulations int
	DeepShare                     float64
	// RootTemperature flattens the policy that a sample's search starts from. Without it
	// each generation sharpens the last one's, until other moves are never tried.
	RootTemperature float64
	// Stretch, from 0 to below 1, takes the scale that moves are compared on from
	// chances towards log-odds.
	Stretch float64
	// Lambda is the share of a value target that comes from the next position's
	// target and not from the position's own search. Results alone are too noisy.
	Lambda float64
	// Forgive adds back to that target what the move played was known to give away, so
	// that exploration does not draw every value towards even: an off-policy correction.
	Forgive bool
	// RandomStarts is the share of games that start from a few random stones. The rest
	// start from any first stone and the network's own replies.
	RandomStarts float64
	// SurpriseStarts is the share that go back to a position which the last game showed
	// to be misjudged.
	SurpriseStarts float64
	// PlayedOut is the share of games that go on until connections prove the result. The
	// rest stop once they look decided.
	PlayedOut float64
	// Expansions is the solver's budget for each position, working back from that proof
	// until it fails. What it proves gets an exact value.
	Expansions int
}

// SelfPlay is the method that training uses unless it is told otherwise.
var SelfPlay = Method{Simulations: 48, CheapSimulations: 24, DeepShare: 1, RootTemperature: 1, Lambda: 0.85, RandomStarts: 1, PlayedOut: 0.25}

// Confidence multiplies the log-odds that the engine reports: temperature scaling. The
// networks learn from quick, noisy games, where a lead is thrown away far more often than
// the search does. It is fitted by train calibrate, and changes no move of a search.
const Confidence = 2.4
