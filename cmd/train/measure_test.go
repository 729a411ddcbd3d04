package main

import (
	"regexp"
	"strings"
	"testing"

	"bitply/cmd/internal/cli"
	"bitply/hex/analysis"
	"bitply/hex/rules"
	"bitply/search"
)

func TestComparisonCountsPicksAndCorrelatesChances(t *testing.T) {
	size := rules.Square(9)
	references, err := parseReferences(cli.Decode([]byte("\ufeff# made up\r\na1 b2\t50\tc3 d4\r\na1\t73.1\tc3\r\n\r\nb2\t26.9\te5\r\ne5\t88.1\r\n")), size)
	if err != nil {
		t.Fatal(err)
	}
	var results []analysis.Result
	for _, score := range []search.Score{0, 200, -200, -400} {
		results = append(results, analysis.Result{Move: size.Named(2, 2), Score: score})
	}
	for _, want := range []string{"66.7%", "of 3", "correlation:    1.00", "mean error:     0.0"} {
		if got := comparison(references, results); !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
	results[1].Score, results[3].Score = -400, 200
	if got := comparison(references, results); !strings.Contains(got, "correlation:    -0.") || !strings.Contains(got, "mean error:     30.6") {
		t.Errorf("with two scores exchanged:\n%s", got)
	}
}

func TestBadReferencesNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"a1 50 b2": "line 1: expected 2 or 3 fields", "#\na1\t150": "line 2: \"150\" is not a chance",
		"a1 a1\t50": "occupied", "a1\t50\tm1": "off the 9x9 board", "a1\t50": "too few",
	} {
		if _, err := parseReferences(text, rules.Square(9)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestBlundersAndVerdictsAreCounted(t *testing.T) {
	size := rules.Square(9)
	references := must(parseReferences("a1\tc3\td4\na1\td4\tc3\na1\tg7\th8\na1 b2\t90\na1 b2 e5\t85\nc3\t90\n", size))
	// Whoever has c3 is winning, and other moves tie.
	view := func(p rules.Position) analysis.Result {
		if p.Stones(p.Turn().Other()).Has(size.Named(2, 2)) {
			return analysis.Result{Score: -300}
		}
		return analysis.Result{Score: 10}
	}
	var results []analysis.Result
	for _, r := range references {
		results = append(results, answer(r, view))
	}
	if got := comparison(references, results); !regexp.MustCompile(`^the better: +33.3%.* of 3\nthe winner: +100.0%.* of 3\n$`).MatchString(got) {
		t.Error(got)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
