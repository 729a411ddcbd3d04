package main

import (
	"context"
	"fmt"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/suite"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/search"
)

var benchCommand = suite.Command("hex", demand(1), func() string { return engine.Kernel() + ", " + cli.Architecture() }, func() []suite.Case {
	return []suite.Case{
		benchCase("#11,c2f6", analysis.Limits{Depth: 20}),
		benchCase("#11,c2f6d7e7", analysis.Limits{Depth: 20}),
		benchCase("#11,a3g5e6e7g6f6f5h3", analysis.Limits{Depth: 20}),
		benchCase("#9,b2e5d5d6", analysis.Limits{Depth: 20}),
		benchCase("#11,c2f6", analysis.Limits{Playouts: 3000}),
		benchCase("#11,a3g5e6e7g6f6f5h3", analysis.Limits{Playouts: 3000}),
		benchCase("#7,b3", analysis.Limits{}),
		benchCase("#7,c2", analysis.Limits{}),
	}
})

// benchCase searches within limits, or solves if there are none.
func benchCase(link string, limits analysis.Limits) suite.Case {
	name, solves := link+" solved", limits.Depth == 0 && limits.Playouts == 0
	if limits.Depth > 0 {
		name = fmt.Sprintf("%s depth %d", link, limits.Depth)
	} else if !solves {
		name = fmt.Sprintf("%s playouts %d", link, limits.Playouts)
	}
	return suite.Case{Name: name, Run: func(options search.Options) (uint64, time.Duration, error) {
		d, err := record.Read(link)
		if err != nil {
			return 0, 0, err
		}
		e, err := engine.New(engine.Options{Search: options, NoBook: true})
		if err != nil {
			return 0, 0, err
		}
		var a analysis.Result
		if solves {
			a = e.Prove(context.Background(), d.Position(), rules.Cells{}, nil)
		} else {
			a = e.Search(context.Background(), d.Position(), limits)
		}
		return a.Nodes, a.Elapsed, e.Close()
	}}
}
