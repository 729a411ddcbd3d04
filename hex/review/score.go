package review

import (
	"cmp"
	"math"
	"strconv"

	"bitply/hex/analysis"
	"bitply/hex/rules"
	"bitply/search"
)

// The scores of results that are known without a search.
var won, lost = search.Win(0), search.Loss(0)

// share returns a score's chance in so many parts. It is none or all of them only for a proof.
func share(s search.Score, parts float64) float64 {
	rounded := math.Round(parts * analysis.Chance(s))
	if s.Proved() {
		return rounded
	}
	return min(max(rounded, 1), parts-1)
}

func percent(s search.Score) int { return int(share(s, 100)) }

// chance is what JSON gives: four places.
func chance(s search.Score) float64 { return share(s, 1e4) / 1e4 }

// odds writes a score as "win" or "loss" if it is proved, and otherwise as a chance such as "57%".
func odds(s search.Score) string {
	if s.Proved() {
		return analysis.Verdict(s)
	}
	return strconv.Itoa(percent(s)) + "%"
}

func nearerEven(a, b analysis.Candidate) int {
	return cmp.Compare(max(a.Score, -a.Score), max(b.Score, -b.Score))
}

// names returns the moves of a line as HTP writes them.
func names(size rules.Size, line []rules.Cell) []string {
	words := []string{}
	for _, move := range line {
		if words = append(words, plyOf(rules.White, move).Name(size)); move == swapMove {
			size = size.Mirrored()
		}
	}
	return words
}

// choice is a candidate in the form that JSON gives it.
type choice struct {
	Move   string   `json:"move"`
	Chance float64  `json:"chance"`
	Visits int      `json:"visits"`
	PV     []string `json:"pv"`
}

func choices(size rules.Size, list []analysis.Candidate, name func(rules.Size, []rules.Cell) []string) []choice {
	named := []choice{}
	for _, c := range list {
		line := name(size, c.PV)
		named = append(named, choice{line[0], chance(c.Score), c.Visits, line})
	}
	return named
}
