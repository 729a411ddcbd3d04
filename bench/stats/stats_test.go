package stats

import (
	"math"
	"testing"
)

func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 0.011) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

// The figures are those in the tests of fastchess and cutechess.
func TestPublishedVectors(t *testing.T) {
	games, pairs := Sample{96, 111, 136}.Estimate(), Sample{34, 54, 63, 64, 75}.Estimate()
	near(t, "Elo of games", Elo(games.Score), 40.70)
	near(t, "its margin", (Elo(games.High)-Elo(games.Low))/2, 30.43)
	near(t, "superiority", 100*games.Superiority, 99.60)
	near(t, "Elo of pairs", Elo(pairs.Score), 55.58)
	near(t, "its margin", (Elo(pairs.High)-Elo(pairs.Low))/2, 27.65)
	near(t, "LLR", SPRT{0.5, 2.5, 0.05, 0.05}.LLR(Sample{223, 9863, 21279, 10037, 246}), -3.07)
}

func TestSmallAndOneSidedSamplesStayFinite(t *testing.T) {
	test := SPRT{0, 20, 0.05, 0.05}
	for code := range 1024 {
		for _, scale := range []int{1, 100_000} {
			s := make(Sample, 5)
			for i := range s {
				s[i] = scale * (code >> (2 * i) & 3)
			}
			e := s.Estimate()
			sum := Elo(e.Low) + Elo(e.Score) + Elo(e.High) + e.Superiority + test.LLR(s)
			if math.IsNaN(sum) || math.IsInf(sum, 0) || e.Low > e.Score+1e-9 || e.High < e.Score-1e-9 || e.Low >= e.High {
				t.Fatalf("%v: %+v, LLR %v", s, e, test.LLR(s))
			}
			if scale == 1 && test.Verdict(s) != "" {
				t.Fatalf("%v ends the test", s)
			}
		}
	}
	if test.Verdict(Sample{0, 0, 0, 0, 60}) != "H1" || test.Verdict(Sample{60, 0, 0, 0, 0}) != "H0" {
		t.Error("a long one-sided match does not end the test")
	}
}

// Wald's bounds are ln(beta/(1-alpha)) and ln((1-beta)/alpha).
func TestBoundsWithUnequalErrors(t *testing.T) {
	lower, upper := SPRT{0, 5, 0.01, 0.2}.Bounds()
	near(t, "the lower bound", lower, -1.599)
	near(t, "the upper bound", upper, 4.382)
}

func TestPartlyPaired(t *testing.T) {
	games, pairs := Sample{40, 0, 60}, Sample{5, 0, 30, 0, 15}
	if PartlyPaired(games, pairs, 0) != pairs.Estimate() || PartlyPaired(games, make(Sample, 5), 0) != games.Estimate() {
		t.Error("games that are all paired, or all single, are not estimated as such")
	}
	// With 20 single wins and 5 single losses the score is 80/125 = 0.64. The squared residuals
	// are 5(1.28²) + 30(0.28²) + 15(0.72²) + 20(0.36²) + 5(0.64²) = 22.96, and 1.96 √22.96 / 125 = 0.0751.
	e := PartlyPaired(Sample{45, 0, 80}, pairs, 0)
	near(t, "the score", 100*e.Score, 64)
	near(t, "its margin", 100*(e.High-e.Low)/2, 7.51)
	// A pair and a single game are worth 9/5 samples in Wilson's interval.
	e = PartlyPaired(Sample{1, 0, 2}, Sample{0, 0, 0, 0, 1}, 0)
	near(t, "the low end", 100*e.Low, 14.80)
	near(t, "the high end", 100*e.High, 95.84)
}

func TestClusteredTrialsThatAlwaysAgreeCountAsOne(t *testing.T) {
	var successes, trials []float64
	for game := range 100 {
		successes, trials = append(successes, float64(8*min(game%4, 1)), 0), append(trials, 8, 0)
	}
	if got, want := Clustered(successes, trials).ScoreText(), (Sample{25, 75}).Estimate().ScoreText(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
