// Package memory fits the engines into what the process may have. Go cannot
// recover from a failed allocation, so the sum is done before any is made.
package memory

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"sort"

	"github.com/edsrzf/mmap-go"

	"bitply/search"
)

// MB is the unit of -hash.
const MB = 1 << 20

// Demand is what a command will allocate, in bytes.
type Demand struct {
	Fixed int64
	// Engines each have a table of -hash megabytes, and PerThread for each thread.
	Engines   int
	PerThread int64
	// CacheMB bounds a cache that each engine has beside its table, of the same size.
	CacheMB int
	// File is the size of a file that is mapped if it fits. It takes only addresses.
	File int64
}

// heapArena is the unit in which Go reserves addresses for its heap.
const heapArena = 64 * MB

const addressLimit = "ulimit -v"

// room is how many more bytes a limit allows.
type room struct {
	bytes int64
	limit string
}

// wobble is by how much the room may differ in the next run, since Go starts its
// heap at a random address.
func (r room) wobble() int64 {
	if r.limit == addressLimit {
		return heapArena + 4*MB
	}
	return max(8*MB, r.bytes/32)
}

func (r room) least(other room) room {
	if other.bytes < r.bytes {
		return other
	}
	return r
}

// base covers stacks, buffers and the runtime's own tables. The heap grows 4 MB at a time.
const base = 6 * MB

// leastGCPercent keeps garbage within the eighth that total adds for it.
const leastGCPercent = 10

func (d Demand) total(options search.Options) int64 {
	engine := int64(options.HashMB+min(options.HashMB, d.CacheMB))*MB + int64(options.Threads)*d.PerThread
	return base + (d.Fixed+int64(d.Engines)*engine)/8*9
}

// explicit spells out the defaults.
func explicit(options search.Options) search.Options {
	options.Threads = cmp.Or(options.Threads, min(runtime.GOMAXPROCS(0), search.MaxThreads))
	options.HashMB = cmp.Or(options.HashMB, search.DefaultHashMB)
	return options
}

// fit returns the most of the options that fits, or else the least that there is.
func (d Demand) fit(options search.Options, bytes int64) search.Options {
	// Threads are of no use without a table, so they may take half of the room.
	for options.Threads > 1 && d.total(options) > bytes &&
		d.total(search.Options{Threads: options.Threads, HashMB: int(min(int64(options.HashMB), int64(options.Threads)*d.PerThread/MB+1))}) > bytes {
		options.Threads--
	}
	for options.HashMB > 1 && d.total(options) > bytes {
		options.HashMB--
	}
	return options
}

// Shrink lowers the table's size, and the threads if need be, to what the process
// may have. It returns a sentence that says so, or "" if the options fit.
func (d Demand) Shrink(options *search.Options) (note string) {
	asked := explicit(*options)
	r := available(d.total(asked), d.File)
	fitted := d.fit(asked, r.bytes)
	if fitted != asked {
		*options = fitted
		note = fmt.Sprintf("%s leaves %d MB of memory: using -hash %d -threads %d", r.limit, r.bytes/MB, fitted.HashMB, fitted.Threads)
	}
	limitGarbage(d.total(fitted), r.bytes)
	return note
}

// Require returns an error, with flags that would do, if the options do not fit.
func (d Demand) Require(options search.Options) error {
	asked := explicit(options)
	need := d.total(asked)
	r := available(need, d.File)
	if need <= r.bytes {
		limitGarbage(need, r.bytes)
		return nil
	}
	advice := ""
	if fitted := d.fit(asked, r.bytes-r.wobble()); d.Engines > 0 && d.total(fitted) <= r.bytes {
		if advice = fmt.Sprintf("; try -hash %d", fitted.HashMB); fitted.Threads < asked.Threads {
			advice += fmt.Sprintf(" -threads %d", fitted.Threads)
		}
	}
	return fmt.Errorf("it needs %d MB of memory, but %s leaves %d MB%s", (need+MB-1)/MB, r.limit, r.bytes/MB, advice)
}

// Require is [Demand.Require] for a command that has no -hash.
func Require(bytes int64) error { return Demand{Fixed: bytes}.Require(search.Options{}) }

// limitGarbage stops the heap from doubling between collections where there is no room for that.
func limitGarbage(need, bytes int64) {
	if bytes/2 >= need {
		return
	}
	percent := leastGCPercent + int(max(bytes-need, 0)*50/need)
	if old := debug.SetGCPercent(percent); old >= 0 && old < percent {
		debug.SetGCPercent(old)
	}
}

// available returns the tightest limit. It looks no further than twice need.
func available(need, file int64) room {
	r := known(file).least(room{bytes: 2 * need})
	r.bytes = max(r.bytes, 0)
	// Staying under the known limits leaves the runtime room while the probe holds its pages.
	if ask := r.bytes - base; ask > 0 && !canMap(ask) {
		refused := sort.Search(int(ask/MB), func(megabytes int) bool { return !canMap(int64(megabytes+1) * MB) })
		return room{int64(refused) * MB, "the system"}
	}
	return r
}

// canMap finds the limits that are not stated, such as Solaris's swap and Linux's strict
// overcommit. The pages are never touched, so they cost nothing.
func canMap(bytes int64) bool {
	pages, err := mmap.MapRegion(nil, int(min(bytes, math.MaxInt)), mmap.RDWR, mmap.ANON, 0)
	return err == nil && pages.Unmap() == nil
}
