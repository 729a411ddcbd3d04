// Package rating fits Elo ratings to the games of many players at once, by the
// Bradley-Terry model.
package rating

import "math"

const (
	eloPerLogit = 400 / math.Ln10
	z95         = 1.959963984540054
)

// Ratings holds a rating for each player. Their mean is zero.
type Ratings struct {
	logits     []float64
	covariance [][]float64
}

// Fit finds the likeliest ratings, from the points that each player scored against each other.
// Every player is also given one draw with a player rated zero, so that a perfect score is finite.
func Fit(points [][]float64) Ratings {
	r := Ratings{logits: make([]float64, len(points))}
	for range 100 {
		gradient, information := slopes(points, r.logits)
		r.covariance = invert(information)
		steps, longest := make([]float64, len(points)), 0.0
		for i, row := range r.covariance {
			for j, c := range row {
				steps[i] += c * gradient[j]
			}
			longest = max(longest, math.Abs(steps[i]))
		}
		for i, step := range steps {
			r.logits[i] += step / max(longest, 1) // a long Newton step can overshoot
		}
		if longest < 1e-9 {
			break
		}
	}
	r.centre()
	return r
}

// slopes returns the log-likelihood's gradient, and the Fisher information.
func slopes(points [][]float64, logits []float64) (gradient []float64, information [][]float64) {
	gradient, information = make([]float64, len(logits)), make([][]float64, len(logits))
	for i := range logits {
		information[i] = make([]float64, len(logits))
		meet := func(scored, games, opponent float64) (variance float64) {
			expected := 1 / (1 + math.Exp(opponent-logits[i]))
			gradient[i] += scored - games*expected
			return games * expected * (1 - expected)
		}
		total := meet(0.5, 1, 0)
		for j := range logits {
			variance := meet(points[i][j], points[i][j]+points[j][i], logits[j])
			information[i][j], total = -variance, total+variance
		}
		information[i][i] = total
	}
	return gradient, information
}

// invert works in place by Gauss-Jordan elimination. A positive definite matrix needs no pivoting.
func invert(m [][]float64) [][]float64 {
	for k, pivotRow := range m {
		pivot := pivotRow[k]
		pivotRow[k] = 1
		for j := range pivotRow {
			pivotRow[j] /= pivot
		}
		for i, row := range m {
			if factor := row[k]; i != k {
				row[k] = 0
				for j := range row {
					row[j] -= factor * pivotRow[j]
				}
			}
		}
	}
	return m
}

// centre measures every rating from the mean, which takes their shared error out of the covariance.
func (r Ratings) centre() {
	n := float64(len(r.logits))
	mean, rowMeans, grandMean := 0.0, make([]float64, len(r.logits)), 0.0
	for i, row := range r.covariance {
		for _, c := range row {
			rowMeans[i] += c / n
		}
		mean, grandMean = mean+r.logits[i]/n, grandMean+rowMeans[i]/n
	}
	for i, row := range r.covariance {
		r.logits[i] -= mean
		for j := range row {
			row[j] += grandMean - rowMeans[i] - rowMeans[j]
		}
	}
}

// Elo returns a player's rating, and the half width of its 95% interval.
func (r Ratings) Elo(player int) (elo, margin float64) {
	return eloPerLogit * r.logits[player], eloPerLogit * z95 * math.Sqrt(max(r.covariance[player][player], 0))
}

// Superiority returns the likelihood that player a is stronger than player b.
func (r Ratings) Superiority(a, b int) float64 {
	deviation := math.Sqrt(r.covariance[a][a] + r.covariance[b][b] - 2*r.covariance[a][b])
	return (1 + math.Erf((r.logits[a]-r.logits[b])/deviation/math.Sqrt2)) / 2
}
