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
		benchCase("#11,c2f6", engine.Limits{Depth: 20}),
		benchCase("#11,c2f6d7e7", engine.Limits{Depth: 20}),
		benchCase("#11,a3g5e6e7g6f6f5h3", engine.Limits{Depth: 20}),
		benchCase("#9,b2e5d5d6", engine.Limits{Depth: 20}),
		benchCase("#11,c2f6", engine.Limits{Playouts: 3000}),
		benchCase("#11,a3g5e6e7g6f6f5h3", engine.Limits{Playouts: 3000}),
		benchCase("#7,b3", engine.Limits{}),
		benchCase("#7,c2", engine.Limits{}),
	}
})

// benchCase searches within limits, or solves if there are none.
func benchCase(link string, limits engine.Limits) suite.Case {
	name, solves := link+" solved", limits.Depth == 0 && limits.Playouts == 0
	if limits.Depth > 0 {
		name = fmt.Sprintf("%s depth %d", link, limits.Depth)
	} else if !solves {
		name = fmt.Sprintf("%s playouts %d", link, limits.Playouts)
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
		if solves {
			a = e.Solve(context.Background(), d.Position(), bitboard.Set128{}, nil)
		} else {
			a = e.Think(context.Background(), d.Position(), limits)
		}
		return a.Nodes, a.Elapsed, e.Close()
	}}
}
