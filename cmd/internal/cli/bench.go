package cli

import (
	"fmt"
	"runtime"
	"runtime/pprof"
	"strings"
	"time"

	"bitply/cmd/internal/memory"
	"bitply/search"
)

// BenchCommand describes the bench subcommand of an engine.
func BenchCommand(program string, run func(*Flags) error) Command {
	return Command{
		Name: "bench", Run: run,
		Summary:  "Time a fixed suite of searches.",
		Details:  "With one thread, the count of nodes changes only when the search does.",
		Examples: []string{program + " bench", program + " bench -threads 2", program + " bench -cpuprofile cpu.prof"},
	}
}

// BenchCase is one search, from an empty table.
type BenchCase struct {
	Name string
	Run  func(search.Options) (nodes uint64, took time.Duration, err error)
}

// Bench holds the flags of a [BenchCommand].
type Bench struct {
	options search.Options
	profile string
}

// Bench declares -threads and -cpuprofile.
func (f *Flags) Bench() *Bench {
	b := new(Bench)
	Var(f, &b.options.Threads, "threads", "1", "search with `N` threads", Between(1, search.MaxThreads))
	f.StringVar(&b.profile, "cpuprofile", "", "write a CPU profile to this `file`")
	return b
}

// Run times the cases, each with one engine of that demand.
func (b *Bench) Run(demand memory.Demand, kernel string, cases ...BenchCase) error {
	if err := memory.Require(search.DefaultHashMB*memory.MB + demand.Fixed + int64(b.options.Threads)*demand.PerThread); err != nil {
		return err
	}
	var profile strings.Builder
	if b.profile != "" {
		if err := CheckWritable(b.profile); err != nil {
			return err
		} else if err := pprof.StartCPUProfile(&profile); err != nil {
			return err
		}
	}
	fmt.Printf("CPU:      %s\nkernel:   %s, %s\nthreads:  %d\n", CPU(), kernel, architecture(), b.options.Threads)
	var total uint64
	var elapsed time.Duration
	for _, c := range cases {
		runtime.GC() // frees the last case's engine
		nodes, took, err := c.Run(b.options)
		if err != nil {
			return err
		}
		fmt.Printf("  %-28s %10d nodes %8.3f s\n", c.Name, nodes, took.Seconds())
		total, elapsed = total+nodes, elapsed+took
	}
	fmt.Printf("nodes:    %d\nnodes/s:  %.0f\n", total, float64(total)/elapsed.Seconds())
	if b.profile == "" {
		return nil
	}
	pprof.StopCPUProfile()
	return new(Saver).Save(b.profile, profile.String())
}
