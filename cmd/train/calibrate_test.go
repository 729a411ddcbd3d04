package main

import (
	"testing"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/rules"
	"bitply/search"
)

func TestReliabilityCountsPositionsButItsIntervalGames(t *testing.T) {
	const want = "given 60%: won 50.0% [9.5, 90.5] of 4 positions\ngiven 90%: won 100.0% [20.7, 100.0] of 1 positions\n"
	if got := reliability([][]float64{{0.5, 0.58, 0.62, 0.9, 0.99}, {0.4, 0.41}}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestChancesAreTheWinnersWhoeverMoves(t *testing.T) {
	e, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashMB: 4}, NoBook: true})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	size := rules.Square(9)
	centre := rules.NewPosition(size).After(size.Centre())
	for _, p := range []rules.Position{centre, centre.After(size.Named(1, 1))} {
		chances := winnersChances(t.Context(), e, p, analysis.Limits{Playouts: 20})
		if len(chances) < 2 || chances[0] < 0.6 || chances[1] < 0.6 {
			t.Errorf("Black's chances are %.2f on\n%v", chances, p)
		}
	}
}
