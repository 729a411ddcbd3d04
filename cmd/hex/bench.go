package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/search"
)

func benchCommand() cli.Command {
	c := cli.BenchCommand("hex", runBench)
	c.Details += "\nThe environment variable BITPLY_KERNEL makes any command use the kernel that it names."
	c.Examples = append(c.Examples, "hex bench -kernels", "BITPLY_KERNEL=plain hex bench")
	return c
}

func runBench(flags *cli.Flags) error {
	bench := flags.Bench()
	kernels := flags.Bool("kernels", "list the network's kernels that can run here, with evaluations a second on 11x11")
	if flags.Parse(); !*kernels {
		return bench.Run(demand(1), engine.Kernel(), slices.Concat(
			benchCases("depth 20", &analysis.Limits{Depth: 20}, "#11,c2f6", "#11,c2f6d7e7", "#11,a3g5e6e7g6f6f5h3", "#9,b2e5d5d6"),
			benchCases("playouts 3000", &analysis.Limits{Playouts: 3000}, "#11,c2f6", "#11,a3g5e6e7g6f6f5h3"),
			benchCases("solved", nil, "#7,b3", "#7,c2"),
		)...)
	} else if flags.Count() > 1 {
		return cli.BadInputf("-kernels times one thread's evaluations, and takes no other flag")
	}
	for _, kernel := range engine.KernelSpeeds(2 * time.Second) {
		fmt.Printf("%-8s %6.0f\n", kernel.Name, kernel.PerSecond)
	}
	return nil
}

// benchCases searches each link within the limits, or solves it if there are none.
func benchCases(work string, limits *analysis.Limits, links ...string) (cases []cli.BenchCase) {
	for _, link := range links {
		cases = append(cases, cli.BenchCase{Name: link + " " + work, Run: func(options search.Options) (uint64, time.Duration, error) {
			game, errLink := record.Read(link)
			e, err := engine.New(engine.Options{Search: options, NoBook: true})
			if err = cmp.Or(errLink, err); err != nil {
				return 0, 0, err
			}
			var r analysis.Result
			if limits == nil {
				r = e.Prove(context.Background(), game.Position(), analysis.Job{})
			} else {
				r = e.Search(context.Background(), game.Position(), *limits)
			}
			return r.Nodes, r.Elapsed, e.Close()
		}})
	}
	return cases
}
