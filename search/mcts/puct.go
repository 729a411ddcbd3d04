package mcts

import "math"

// Parameters tunes the search. Zero turns a refinement off.
type Parameters struct {
	// Exploration is PUCT's constant, which weighs priors against values.
	Exploration float32
	// ExplorationGrowth is added to it for each factor of e in a node's visits, from
	// a few hundred on.
	ExplorationGrowth float32
	// VarianceScaling, from 0 to 1, is how far exploration follows the standard
	// deviation of the values below a node.
	VarianceScaling float32
	// FPUReduction, the first-play urgency reduction, is how much worse than its parent
	// an untried move is taken to be, once moves with all the prior have been tried.
	FPUReduction float32
	// ValueWeighting, from 0 to 1, discounts the less visited moves in a node's value,
	// which takes it from a mean towards minimax.
	ValueWeighting float32
	// BiasCorrection, from 0 to 1, is the share of a pattern's observed error that is
	// taken off its evaluations: KataGo's subtree value bias correction.
	BiasCorrection float32
	// LCB is the number of standard errors in the lower confidence bound that chooses
	// the final move. With 0, the most visited move is played.
	LCB float32
}

const (
	// Exploration starts to grow at about this many visits.
	growthVisits = 500
	// The values below a node are taken to have this standard deviation, with the
	// weight of a few visits, so that a new node's variance is not zero.
	usualDeviation, usualWeight = 0.25, 2
)

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func (e estimate) deviation(visits uint32) float32 {
	return sqrt((e.variance()*float32(visits) + usualDeviation*usualDeviation*usualWeight) / (float32(visits-1) + usualWeight))
}

// selectEdge returns the edge with the highest PUCT score, or nil if none is live.
func (s *Searcher) selectEdge(in *shard, n *node) (best *edge) {
	p := &s.parameters
	var visits, tried, refuted float32
	for e := range in.edgesOf(n) {
		if e.live() {
			if visits += float32(e.visits + uint32(e.threads)); e.visits > 0 {
				tried += e.prior
			}
		} else if e.prior > 0 {
			refuted += e.prior
		}
	}
	// The moves that are left share the priors of the refuted ones.
	scale := 1 / max(1-refuted, 1e-3)
	firstPlay := n.value.mean - p.FPUReduction*sqrt(tried*scale)
	exploration := p.Exploration + p.ExplorationGrowth*float32(math.Log1p(float64(visits)/growthVisits))
	exploration *= (1 + p.VarianceScaling*(n.value.deviation(n.visits)/usualDeviation-1)) * sqrt(visits+1) * scale

	highest := float32(math.Inf(-1))
	for e := range in.edgesOf(n) {
		if !e.live() {
			continue
		}
		value, weight := e.value.mean, float32(e.visits)
		if e.visits == 0 {
			value = firstPlay
		}
		if e.threads > 0 { // virtual loss keeps threads apart
			losses := float32(e.threads)
			value -= (value + 1) * losses / (max(weight, 1) + losses)
			weight += losses
		}
		if score := value + exploration*e.prior/(1+weight); score > highest {
			best, highest = e, score
		}
	}
	return best
}

// backUp recomputes a node from its edges.
func (s *Searcher) backUp(in *shard, n *node) {
	n.visits = 1
	most, open := uint32(1), !n.complete
	for e := range in.edgesOf(n) {
		if n.visits += e.visits; e.proof == Won {
			n.prove(Won, e.move)
		} else if e.live() {
			most, open = max(most, e.visits), true
		}
	}
	if !open {
		n.prove(Lost, NoMove)
	}
	if n.own.Proof != Unproved {
		return
	}
	var sum estimate
	var total float32
	for e := range in.edgesOf(n) {
		weight := float32(e.visits)
		if e.proof == Lost {
			weight = 1 // it will not be played, but hints that the rest lose too
		} else if e.prior < 0 {
			continue
		}
		weight *= 1 - s.parameters.ValueWeighting*(1-weight/float32(most))
		sum, total = estimate{sum.mean + weight*e.value.mean, sum.square + weight*e.value.square}, total+weight
	}
	if total > 0 {
		s.observeBias(n, sum.mean/total, total)
	}
	own := s.corrected(&n.own)
	n.value = estimate{(sum.mean + own) / (total + 1), (sum.square + own*own) / (total + 1)}
}
