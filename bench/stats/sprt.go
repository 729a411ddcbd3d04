package stats

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// SPRT is a sequential test of whether the logistic Elo difference is Elo1 rather
// than Elo0, with error rates Alpha and Beta.
type SPRT struct {
	Elo0  float64 `json:"elo0"`
	Elo1  float64 `json:"elo1"`
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
}

// ParseSPRT reads words such as "elo0=0 elo1=10". Alpha and beta are 0.05 unless they are given.
func ParseSPRT(text string) (*SPRT, error) {
	t := &SPRT{Alpha: 0.05, Beta: 0.05}
	fields := map[string]*float64{"elo0": &t.Elo0, "elo1": &t.Elo1, "alpha": &t.Alpha, "beta": &t.Beta}
	for word := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(word, "=")
		number, err := strconv.ParseFloat(value, 64)
		if fields[key] == nil || err != nil {
			return nil, fmt.Errorf("%q is not elo0, elo1, alpha or beta with a number", word)
		}
		*fields[key] = number
	}
	return t, t.Check()
}

// String returns the test as [ParseSPRT] reads it, or "off" for nil.
func (t *SPRT) String() string {
	if t == nil {
		return "off"
	}
	return fmt.Sprintf("elo0=%g elo1=%g alpha=%g beta=%g", t.Elo0, t.Elo1, t.Alpha, t.Beta)
}

// Check returns why the test cannot be run, or nil.
func (t SPRT) Check() error {
	if !(t.Elo0 < t.Elo1 && t.Elo0 >= -maxElo && t.Elo1 <= maxElo) {
		return errors.New("elo0 must be less than elo1, and both within ±1200")
	}
	if !(t.Alpha > 0 && t.Alpha < 0.5 && t.Beta > 0 && t.Beta < 0.5) {
		return errors.New("alpha and beta must be between 0 and 0.5")
	}
	return nil
}

// Bounds returns the ratios at which Elo0 and Elo1 are accepted.
func (t SPRT) Bounds() (lower, upper float64) {
	return math.Log(t.Beta / (1 - t.Alpha)), math.Log((1 - t.Beta) / t.Alpha)
}

// Verdict returns "H0" or "H1" once one is accepted, and otherwise "".
func (t SPRT) Verdict(s Sample) string {
	switch lower, upper := t.Bounds(); {
	case t.LLR(s) <= lower:
		return "H0"
	case t.LLR(s) >= upper:
		return "H1"
	}
	return ""
}

// LLR returns the log-likelihood ratio of the likeliest distributions with the
// two expected scores. Unlike the normal shortcut, it cannot leap on a few games.
func (t SPRT) LLR(s Sample) float64 {
	if s.Size() == 0 {
		return 0
	}
	return s.logLikelihood(t.Elo1) - s.logLikelihood(t.Elo0)
}

// logLikelihood is the most, up to a constant, over distributions with that Elo.
// The best one weighs outcome i by 1/(1 + tilt*(value(i) - score)).
func (s Sample) logLikelihood(elo float64) (sum float64) {
	score := 1 / (1 + math.Pow(10, -elo/400))
	weight := func(i int) float64 { return max(float64(s[i]), 1e-3) } // nothing is impossible
	low, high := -1/(1-score), 1/score
	for range 50 {
		tilt, excess := (low+high)/2, 0.0
		for i := range s {
			excess += weight(i) * (s.value(i) - score) / (1 + tilt*(s.value(i)-score))
		}
		if excess > 0 {
			low = tilt
		} else {
			high = tilt
		}
	}
	for i := range s {
		sum -= weight(i) * math.Log1p((low+high)/2*(s.value(i)-score))
	}
	return sum
}
