package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/search"
)

// kernelName gives the name that BITPLY_KERNEL takes.
func kernelName() string {
	return strings.NewReplacer("AVX2", "avx2", " Go", "").Replace(engine.Kernel())
}

func benchCommand() cli.Command {
	c := cli.BenchCommand("hex", runBench)
	c.Details += "\nThe environment variable BITPLY_KERNEL makes any command use the kernel that it names."
	c.Examples = append(c.Examples, "hex bench -kernels", "BITPLY_KERNEL=plain hex bench")
	return c
}

func runBench(flags *cli.Flags) error {
	bench := flags.Bench()
	kernels := flags.Bool("kernels", "list the network's kernels that can run here, with evaluations a second on 11x11")
	flags.Parse()
	if *kernels {
		if flags.Count() > 1 {
			return cli.BadInputf("-kernels times one thread's evaluations, and takes no other flag")
		}
		for _, kernel := range engine.KernelSpeeds(2 * time.Second) {
			fmt.Printf("%-8s %6.0f\n", kernel.Name, kernel.PerSecond)
		}
		return nil
	}
	return bench.Run(demand(1), engine.Kernel(),
		benchCase("#11,c2f6", analysis.Limits{Depth: 20}),
		benchCase("#11,c2f6d7e7", analysis.Limits{Depth: 20}),
		benchCase("#11,a3g5e6e7g6f6f5h3", analysis.Limits{Depth: 20}),
		benchCase("#9,b2e5d5d6", analysis.Limits{Depth: 20}),
		benchCase("#11,c2f6", analysis.Limits{Playouts: 3000}),
		benchCase("#11,a3g5e6e7g6f6f5h3", analysis.Limits{Playouts: 3000}),
		benchCase("#7,b3", analysis.Limits{}),
		benchCase("#7,c2", analysis.Limits{}),
	)
}

// benchCase searches within limits, or solves if there are none.
func benchCase(link string, limits analysis.Limits) cli.BenchCase {
	name, solves := link+" solved", limits.Depth == 0 && limits.Playouts == 0
	if limits.Depth > 0 {
		name = fmt.Sprintf("%s depth %d", link, limits.Depth)
	} else if !solves {
		name = fmt.Sprintf("%s playouts %d", link, limits.Playouts)
	}
	return cli.BenchCase{Name: name, Run: func(options search.Options) (uint64, time.Duration, error) {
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
			a = e.Prove(context.Background(), d.Position(), analysis.Job{})
		} else {
			a = e.Search(context.Background(), d.Position(), limits)
		}
		return a.Nodes, a.Elapsed, e.Close()
	}}
}
