// Package suite is the bench subcommand of both engines: fixed searches, timed.
package suite

import (
	"flag"
	"fmt"
	"runtime"
	"runtime/pprof"
	"strings"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
	"bitply/search"
)

// Case is one search, from an empty table.
type Case struct {
	Name string
	Run  func(search.Options) (nodes uint64, took time.Duration, err error)
}

// Command returns the subcommand that runs the cases, each with one engine of that demand.
func Command(program string, demand memory.Demand, kernel func() string, cases func() []Case) cli.Command {
	return cli.Command{
		Name:     "bench",
		Summary:  "Time a fixed suite of searches.",
		Details:  "With one thread, the count of nodes changes only when the search does.",
		Examples: []string{program + " bench", program + " bench -threads 2", program + " bench -cpuprofile cpu.prof"},
		Setup: func(flags *flag.FlagSet) func([]string) error {
			var options search.Options
			cli.Parsed(flags, &options.Threads, "threads", "1", "search with `N` threads", cli.Between(1, search.MaxThreads))
			profile := flags.String("cpuprofile", "", "write a CPU profile to this `file`")
			return func([]string) error {
				need := search.DefaultHashMB*memory.MB + demand.Fixed + int64(options.Threads)*demand.PerThread
				if err := memory.Require(need); err != nil {
					return err
				}
				measure := func() error {
					fmt.Printf("CPU:      %s\nkernel:   %s\nthreads:  %d\n", cli.CPU(), kernel(), options.Threads)
					return run(cases(), options)
				}
				if *profile == "" {
					return measure()
				}
				return profiled(*profile, measure)
			}
		},
	}
}

func profiled(path string, measure func() error) error {
	if err := cli.CheckWritable(path); err != nil {
		return err
	}
	var profile strings.Builder
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return err
	}
	err := measure()
	if pprof.StopCPUProfile(); err != nil {
		return err
	}
	return new(cli.Saver).Save(path, profile.String())
}

func run(cases []Case, options search.Options) error {
	var total uint64
	var elapsed time.Duration
	for _, c := range cases {
		runtime.GC() // frees the last case's engine
		nodes, took, err := c.Run(options)
		if err != nil {
			return err
		}
		fmt.Printf("  %-28s %10d nodes %8.3f s\n", c.Name, nodes, took.Seconds())
		total, elapsed = total+nodes, elapsed+took
	}
	fmt.Printf("nodes:    %d\nnodes/s:  %.0f\n", total, float64(total)/elapsed.Seconds())
	return nil
}
