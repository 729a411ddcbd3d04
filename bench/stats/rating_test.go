package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// With two players and many games, the difference and its error are the binomial's.
func TestTwoPlayers(t *testing.T) {
	r := Fit([][]float64{{0, 7500}, {2500, 0}})
	elo, margin := r.Elo(0)
	if math.Abs(2*elo-190.85) > 0.1 || math.Abs(2*margin-7.863) > 0.01 || r.Superiority(0, 1) < 0.999 {
		t.Errorf("%v ± %v", elo, margin)
	}
	if elo, margin := Fit([][]float64{{0, 1000}, {0, 0}}).Elo(1); !(elo < -500 && elo > -1000 && margin < 1000) {
		t.Errorf("a player who lost every game has %v ± %v", elo, margin)
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const players, games, trials = 20, 6, 100
	random, covered := rand.New(rand.NewPCG(1, 2)), 0
	truth := func(i int) float64 { return 30 * (float64(i) - (players-1)/2.0) }
	for range trials {
		points := make([][]float64, players)
		for i := range points {
			points[i] = make([]float64, players)
			for j := range i {
				for range games {
					if random.Float64() < 1/(1+math.Pow(10, (truth(j)-truth(i))/400)) {
						points[i][j]++
					} else {
						points[j][i]++
					}
				}
			}
		}
		r := Fit(points)
		for i := range players {
			if elo, margin := r.Elo(i); math.Abs(elo-truth(i)) < margin {
				covered++
			}
		}
	}
	if share := float64(covered) / (players * trials); share < 0.93 || share > 0.97 {
		t.Errorf("%.3f of the 95%% intervals hold the true rating", share)
	}
}
