package main

import (
	"context"
	"flag"
	"fmt"
	"strings"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/suite"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/search"
)

// -version gives the name that BITPLY_KERNEL takes.
func init() {
	cli.Kernel = func() string { return strings.NewReplacer("AVX2", "avx2", " Go", "").Replace(engine.Kernel()) }
}

var benchCommand = withKernels(suite.Command("hex", demand(1), func() string { return engine.Kernel() + ", " + cli.Architecture() }, benchCases))

// withKernels lets the command time the network's kernels in place of the searches.
func withKernels(c cli.Command) cli.Command {
	setup := c.Setup
	c.Details += "\nThe environment variable BITPLY_KERNEL makes any command use the kernel that it names."
	c.Examples = append(c.Examples, "hex bench -kernels", "BITPLY_KERNEL=plain hex bench")
	c.Setup = func(flags *flag.FlagSet) func([]string) error {
		searches := setup(flags)
		kernels := flags.Bool("kernels", false, "list the network's kernels that can run here, with evaluations a second on 11x11")
		return func(operands []string) error {
			if !*kernels {
				return searches(operands)
			}
			if flags.NFlag() > 1 {
				return cli.BadInputf("-kernels times one thread's evaluations, and takes no other flag")
			}
			for _, kernel := range engine.KernelSpeeds(2 * time.Second) {
				fmt.Printf("%-8s %6.0f\n", kernel.Name, kernel.PerSecond)
			}
			return nil
		}
	}
	return c
}

func benchCases() []suite.Case {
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
}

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
			a = e.Prove(context.Background(), d.Position(), analysis.Job{})
		} else {
			a = e.Search(context.Background(), d.Position(), limits)
		}
		return a.Nodes, a.Elapsed, e.Close()
	}}
}
