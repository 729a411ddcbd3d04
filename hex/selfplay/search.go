package selfplay

import (
	"cmp"
	"math"
	"slices"

	"bitply/hex/internal/tree"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// parameters leaves the network's values as they are, since they become its targets, and
// leaves out the refinements that need hundreds of visits. Without the temperature, each
// generation would sharpen the last one's policy until no other move was ever tried.
var parameters = tree.Parameters{
	Parameters:        mcts.Parameters{Exploration: 1.1, VarianceScaling: 0.22, FPUReduction: 0.2, ValueWeighting: 0.35},
	PolicyTemperature: 1.3, ValueScale: 1,
}

const (
	// One visit in so many goes to a move that is drawn from a flattened policy, which is
	// how a move that the policy overlooks gets found.
	visitsPerDraw, drawTemperature = 12, 1.6
	// A move's value is trusted once it has this share of the most visits.
	trustedShare = 0.3
	mostTried    = 20
	meritStretch = 0.95
)

// candidate is a move at the root.
type candidate struct {
	triedMove
	prior, merit float64
	// standsFor is how many moves like it this one speaks for in the target, itself included.
	standsFor float64
}

// learn keeps a move's value, and stretches it near a win or a loss as log-odds do.
// Otherwise all moves of a one-sided game would look alike.
func (c *candidate) learn(value float32, visits int) {
	c.Value, c.Visits, c.merit = value, int32(visits), math.Atanh(meritStretch*float64(value))/meritStretch
}

// search runs PUCT over some moves until they have so many visits. Visits from earlier
// searches count, so a forced move costs little. It returns the moves that it tried, the
// best first, and the divergence of their shares from the network's policy.
func (p *player) search(allowed rules.Cells, visits int) (tried []triedMove, surprise float64) {
	var all []candidate
	var mass float64
	for move, prior := range p.line.moves() {
		if allowed.Has(move) {
			c := candidate{triedMove: triedMove{Move: move}, prior: float64(prior), standsFor: 1}
			value, known := p.line.after(move).Known()
			c.learn(-value, known)
			all, mass = append(all, c), mass+c.prior
		}
	}
	var done int
	for i := range all {
		all[i].prior /= mass
		done += int(all[i].Visits)
	}
	visit := func(c *candidate) {
		c.learn(-p.line.after(c.Move).Playout(), int(c.Visits)+1)
		done++
	}
	flattened := func(i int) float64 { return math.Pow(all[i].prior, 1/drawTemperature) }
	drawn, bar := p.drawSeveral(len(all), 1+visits/visitsPerDraw, flattened)
	drawn = slices.DeleteFunc(drawn, func(i int) bool { return all[i].Visits > 0 })
	for _, i := range drawn {
		visit(&all[i])
	}
	for done < visits && len(all) > 1 {
		visit(mostUrgent(all, done))
	}
	// A move that PUCT would not have reached is a sample of those without a visit (Hubert and
	// others, 2021). If they had no part in the target, their priors would dwindle to nothing.
	var unreached float64
	for _, c := range all {
		if c.Visits == 0 {
			unreached = max(unreached, c.prior)
		}
	}
	for _, i := range drawn {
		if all[i].prior < unreached {
			all[i].standsFor = -1 / math.Expm1(-flattened(i)/bar)
		}
	}
	return improved(all, done)
}

// draw returns an index, in proportion to its weight.
func (p *player) draw(of int, weight func(i int) float64) int {
	drawn, _ := p.drawSeveral(of, 1, weight)
	return drawn[0]
}

// drawSeveral draws without replacement. An index's chance of being drawn was 1 - exp(-weight/bar).
func (p *player) drawSeveral(of, count int, weight func(i int) float64) (drawn []int, bar float64) {
	order, keys := make([]int, of), make([]float64, of)
	for i := range order {
		order[i], keys[i] = i, weight(i)/p.random.ExpFloat64()
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(keys[b], keys[a]) })
	if count >= of {
		return order, 0
	}
	return order[:count], keys[order[count]]
}

// mostUrgent returns the move with the highest PUCT score.
func mostUrgent(all []candidate, visits int) (best *candidate) {
	var mean, tried float64
	for i := range all {
		if c := &all[i]; c.Visits > 0 {
			mean, tried = mean+c.merit*float64(c.Visits)/float64(visits), tried+c.prior
		}
	}
	firstPlay := mean - float64(parameters.FPUReduction)*math.Sqrt(tried)
	exploration, highest := float64(parameters.Exploration)*math.Sqrt(float64(visits)), math.Inf(-1)
	for i := range all {
		c, merit := &all[i], firstPlay
		if c.Visits > 0 {
			merit = c.merit
		}
		if score := merit + exploration*c.prior/float64(1+c.Visits); score > highest {
			best, highest = c, score
		}
	}
	return best
}

// improved gives each visited move the share that PUCT's visits tend to: its prior, over
// how far its merit is below some level (Grill and others, 2020). Unlike a count of a few
// visits, that is smooth, and owes nothing to the visits that were forced.
func improved(all []candidate, visits int) (tried []triedMove, surprise float64) {
	sharp := func(c candidate) float64 { return math.Pow(c.prior, float64(parameters.PolicyTemperature)) }
	var most, sharpMass, best = int32(0), 0.0, math.Inf(-1)
	for _, c := range all {
		most, sharpMass = max(most, c.Visits), sharpMass+sharp(c)
	}
	all = slices.DeleteFunc(all, func(c candidate) bool { return c.Visits == 0 })
	var mass float64
	for _, c := range all {
		if mass += c.prior * c.standsFor; float64(c.Visits) >= trustedShare*float64(most) {
			best = max(best, c.merit)
		}
	}
	pull := float64(parameters.Exploration) / math.Sqrt(float64(visits))
	var total float32
	low, high := 0.0, pull*mass
	for range 24 {
		level := (low + high) / 2
		total = 0
		for i := range all {
			c := &all[i]
			c.Share = float32(pull * c.prior * c.standsFor / (level + max(best-c.merit, 0)))
			total += c.Share
		}
		if total > 1 {
			low = level
		} else {
			high = level
		}
	}
	slices.SortFunc(all, func(a, b candidate) int { return cmp.Compare(b.Share, a.Share) })
	for _, c := range all[:min(len(all), mostTried)] {
		c.Share /= total
		tried = append(tried, c.triedMove)
		surprise += float64(c.Share) * math.Log(float64(c.Share)*sharpMass/sharp(c)/c.standsFor)
	}
	return tried, surprise
}
