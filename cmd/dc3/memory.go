package main

import (
	"os"
	"runtime"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/dc3/netplay"
	"bitply/search"
)

// smallSolveMemory covers the 5x4 tablebase, or the index of the 7x6 file and book.
const smallSolveMemory = 3 * memory.MB

// The trap planner works in planMemory. All it can remember of 5x4 fits smallPlansMB.
const planMemory, smallPlansMB = 6 * memory.MB, 8

// searchDemand is that of one engine with no tablebase.
var searchDemand = memory.Demand{Engines: 1, PerThread: memory.MB / 4}

// demand returns what some engines take on a board.
func demand(flags *cli.Flags, board dc3.Board, engines ...engine.Options) memory.Demand {
	d := memory.Demand{PerThread: searchDemand.PerThread}
	for _, options := range engines {
		if options.Search.Algorithm != search.Full {
			continue // the plain searches have no table
		}
		if d.Engines++; options.Tablebases == nil {
			continue
		}
		if board == dc3.Small {
			d.Fixed, d.CacheMB = smallSolveMemory+planMemory, smallPlansMB
		} else if info, err := os.Stat(tablebasePath(flags)); err == nil {
			d.Fixed, d.CacheMB, d.File = smallSolveMemory+planMemory, search.DefaultHashMB, info.Size()
		} else {
			d.Fixed = smallSolveMemory
		}
	}
	return d
}

func largeSolveMemory() int64 { return (920 + 2*int64(runtime.GOMAXPROCS(0))) * memory.MB }

// reportMemory covers the plots, and the larger of one search on every core and a
// game of two 8 MB engines on each.
func reportMemory() int64 {
	return (16 + max(search.DefaultHashMB, 18*int64(runtime.GOMAXPROCS(0)))) * memory.MB
}

// serveMemory takes a larger bound than the default to mean "no bound".
func serveMemory(connections int) int64 {
	return int64(min(connections, netplay.DefaultMaxConnections)) * 32 << 10
}
