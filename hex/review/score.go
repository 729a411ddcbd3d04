package review

import (
	"bitply/hex/analysis"
	"bitply/hex/rules"
	"bitply/search"
)

// The scores of results that are known without a search.
var won, lost = search.Win(0), search.Loss(0)

// guess takes the proof out of a score.
func guess(s search.Score) search.Score { return min(max(s, -search.MaxGuess), search.MaxGuess) }

func percent(s search.Score) int { return analysis.Share(s, 100) }

// chance is what JSON gives: four places.
func chance(s search.Score) float64 { return float64(analysis.Share(s, 1e4)) / 1e4 }

func odds(s search.Score) string { return analysis.Odds(s) }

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

// Choice is a candidate in the form that JSON gives it.
type Choice struct {
	Move   string   `json:"move"`
	Chance float64  `json:"chance"`
	Visits int      `json:"visits"`
	PV     []string `json:"pv"`
}

// Choices names the candidates that [Analyze] gives, as HTP does.
func Choices(size rules.Size, list []analysis.Candidate) []Choice { return choices(size, list, names) }

func choices(size rules.Size, list []analysis.Candidate, name func(rules.Size, []rules.Cell) []string) []Choice {
	named := []Choice{}
	for _, c := range list {
		line := name(size, c.PV)
		named = append(named, Choice{line[0], chance(c.Score), c.Visits, line})
	}
	return named
}
