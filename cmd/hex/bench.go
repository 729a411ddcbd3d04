package main

import (
	"context"
	"fmt"
	"time"

	"bitply/bitboard"
	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/suite"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/search"
)

var benchCommand = suite.Command("hex", demand(1), func() string { return engine.Kernel() + ", " + cli.Architecture() }, func() []suite.Case {
	return []suite.Case{
		benchCase("#11,c2f6", 20),
		benchCase("#11,c2f6d7e7", 20),
		benchCase("#11,a3g5e6e7g6f6f5h3", 20),
		benchCase("#9,b2e5d5d6", 20),
		benchCase("#7,b3", 0),
		benchCase("#7,c2", 0),
	}
})

// benchCase searches to a depth, or solves if that is 0.
func benchCase(link string, depth int) suite.Case {
	name := fmt.Sprintf("%s depth %d", link, depth)
	if depth == 0 {
		name = link + " solved"
	}
	return suite.Case{Name: name, Run: func(options search.Options) (uint64, time.Duration, error) {
		d, err := record.Parse(link)
		if err != nil {
			return 0, 0, err
		}
		e, err := engine.New(engine.Options{Search: options, NoBook: true})
		if err != nil {
			return 0, 0, err
		}
		var a engine.Analysis
		if depth == 0 {
			a = e.Solve(context.Background(), d.Position(), bitboard.Set128{}, nil)
		} else {
			a = e.Think(context.Background(), d.Position(), engine.Limits{Depth: depth})
		}
		return a.Nodes, a.Elapsed, e.Close()
	}}
}
