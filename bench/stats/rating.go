package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const eloPerLogit = 400 / math.Ln10

// Ratings holds the Elo of many players, by the Bradley-Terry model. Their mean is zero.
type Ratings struct {
	logits     []float64
	covariance mat.SymDense
}

// Fit finds the likeliest ratings, from the points that each of one or more players scored against each
// other. Every player is also given one draw with a player rated zero, so that a perfect score is finite.
func Fit(points [][]float64) *Ratings {
	r := &Ratings{logits: make([]float64, len(points))}
	var factors mat.Cholesky
	var step mat.VecDense
	for range 100 {
		gradient, information := slopes(points, r.logits)
		factors.Factorize(information) // the extra draws make it positive definite
		_ = factors.SolveVecTo(&step, gradient)
		longest := step.Norm(math.Inf(1))
		floats.AddScaled(r.logits, 1/max(longest, 1), step.RawVector().Data) // a long Newton step can overshoot
		if longest < 1e-9 {
			break
		}
	}
	_ = factors.InverseTo(&r.covariance)
	return r
}

// slopes returns the log-likelihood's gradient, and the Fisher information.
func slopes(points [][]float64, logits []float64) (*mat.VecDense, *mat.SymDense) {
	gradient, information := make([]float64, len(logits)), mat.NewSymDense(len(logits), nil)
	for i := range logits {
		meet := func(scored, games, opponent float64) (variance float64) {
			expected := 1 / (1 + math.Exp(opponent-logits[i]))
			gradient[i] += scored - games*expected
			return games * expected * (1 - expected)
		}
		total := meet(0.5, 1, 0)
		for j := range logits {
			variance := meet(points[i][j], points[i][j]+points[j][i], logits[j])
			information.SetSym(i, j, -variance)
			total += variance
		}
		information.SetSym(i, i, total)
	}
	return mat.NewVecDense(len(gradient), gradient), information
}

// lead returns how far a player is above the mean of some others, and the deviation of that.
func (r *Ratings) lead(player int, others ...int) (logits, deviation float64) {
	weights := make([]float64, len(r.logits))
	for _, other := range others {
		weights[other] = -1 / float64(len(others))
	}
	weights[player]++
	vector := mat.NewVecDense(len(weights), weights)
	return floats.Dot(weights, r.logits), math.Sqrt(max(mat.Inner(vector, &r.covariance, vector), 0))
}

// Elo returns a player's rating, and the half width of its 95% interval.
func (r *Ratings) Elo(player int) (elo, margin float64) {
	all := make([]int, len(r.logits))
	for i := range all {
		all[i] = i
	}
	lead, deviation := r.lead(player, all...)
	return eloPerLogit * lead, eloPerLogit * z95 * deviation
}

// Superiority returns the likelihood that player a is stronger than player b.
func (r *Ratings) Superiority(a, b int) float64 { return likelihood(r.lead(a, b)) }

// likelihood returns the chance that a normal variable is positive.
func likelihood(mean, deviation float64) float64 {
	return (1 + math.Erf(mean/deviation/math.Sqrt2)) / 2
}
