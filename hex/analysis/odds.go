package analysis

import (
	"math"
	"strconv"

	"bitply/search"
)

// Share returns a score's chance in so many parts. It is none or all of them only for a proof.
func Share(s search.Score, parts int) int {
	rounded := int(math.Round(float64(parts) * Chance(s)))
	if s.Proved() {
		return rounded
	}
	return min(max(rounded, 1), parts-1)
}

// Odds writes a score for a person: "win" or "loss" if it is proved, and otherwise a chance such as "57%".
func Odds(s search.Score) string {
	if s.Proved() {
		return Verdict(s)
	}
	return strconv.Itoa(Share(s, 100)) + "%"
}
