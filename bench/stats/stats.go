// Package stats turns match results into scores, Elo, ratings and sequential tests.
package stats

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

// Sample counts outcomes that are evenly spaced from a score of 0 to 1: games as
// [losses, draws, wins], or pairs of games as [LL, LD, WL or DD, WD, WW].
type Sample []int

// Size returns the number of outcomes.
func (s Sample) Size() (n int) {
	for _, count := range s {
		n += count
	}
	return n
}

func (s Sample) value(i int) float64 { return float64(i) / float64(len(s)-1) }

// Estimate is a share of the points, with its 95% interval.
type Estimate struct {
	Score, Low, High float64
	// Superiority is the likelihood that the true score is above a half.
	Superiority float64
}

const (
	z95 = 1.959963984540054
	// normalFrom is the least size at which the sample's own variance is trusted.
	normalFrom = 30
)

// Estimate uses the normal approximation. A small or one-sided sample gets
// Wilson's interval, which assumes the greatest variance that is possible.
func (s Sample) Estimate() Estimate { return s.estimate(1) }

// estimate gives each outcome a weight of at most 1.
func (s Sample) estimate(weight float64) Estimate {
	n := float64(s.Size())
	if n == 0 {
		return Estimate{0.5, 0, 1, 0.5}
	}
	var mean, variance float64
	for i, count := range s {
		mean += float64(count) * s.value(i)
	}
	mean /= n
	for i, count := range s {
		variance += float64(count) * (s.value(i) - mean) * (s.value(i) - mean) / n
	}
	return estimate(mean, variance, weight*n)
}

// PartlyPaired estimates the score of some games, as [losses, draws, wins], of
// which some or all are also counted in pairs. Every game has the same weight. Repeats
// is how many are copies of others: they are in the score, but make it no surer.
func PartlyPaired(games, pairs Sample, repeats int) Estimate {
	n, singles := float64(games.Size()), float64(games.Size()-2*pairs.Size())
	weight := 1 - float64(repeats)/max(n, 1)
	switch {
	case pairs.Size() == 0:
		return games.estimate(weight)
	case singles <= 0:
		return pairs.estimate(weight)
	}
	points := float64(games[1])/2 + float64(games[2])
	mean, singlePoints, squares := points/n, points, 0.0
	for i, count := range pairs {
		pair := 2 * pairs.value(i)
		singlePoints -= float64(count) * pair
		squares += float64(count) * (pair - 2*mean) * (pair - 2*mean)
	}
	// The counts do not say which draws are single. Wins and losses vary the most.
	squares += singlePoints*(1-mean)*(1-mean) + (singles-singlePoints)*mean*mean
	size := n * n / (4*float64(pairs.Size()) + singles) // Kish's effective sample size
	return estimate(mean, size*squares/(n*n), weight*size)
}

// Clustered estimates the share of successes among trials that come in groups, such as the
// positions of each game. Only the groups are independent. At least one must have a trial.
func Clustered(successes, trials []float64) Estimate {
	total := floats.Sum(trials)
	mean, size := floats.Sum(successes)/total, total*total/floats.Dot(trials, trials)
	residuals := floats.AddScaledTo(make([]float64, len(trials)), successes, -mean, trials)
	return estimate(mean, size*floats.Dot(residuals, residuals)/(total*total), size)
}

func estimate(mean, variance, n float64) Estimate {
	deviation := math.Sqrt(variance / n)
	e := Estimate{Score: mean, Low: mean - z95*deviation, High: mean + z95*deviation}
	if n < normalFrom || variance == 0 || e.Low <= 0 || e.High >= 1 {
		k := z95 * z95 / n
		centre, half := (mean+k/2)/(1+k), math.Sqrt(k*mean*(1-mean)+k*k/4)/(1+k)
		e.Low, e.High, deviation = max(centre-half, 0), min(centre+half, 1), 0.5/math.Sqrt(n)
	}
	e.Superiority = likelihood(mean-0.5, deviation)
	return e
}

// maxElo stands in for the infinite rating of a perfect score.
const maxElo = 1200

// Elo returns the logistic rating difference for a score, within ±maxElo.
func Elo(score float64) float64 {
	return min(max(400*math.Log10(score/(1-score)), -maxElo), maxElo)
}

// ScoreText returns the score and its interval as percentages.
func (e Estimate) ScoreText() string {
	return fmt.Sprintf("%.1f%% [%.1f, %.1f]", 100*e.Score, 100*e.Low, 100*e.High)
}

// EloText returns the rating difference and its interval.
func (e Estimate) EloText() string {
	return fmt.Sprintf("%+.0f [%+.0f, %+.0f]", Elo(e.Score), Elo(e.Low), Elo(e.High))
}
