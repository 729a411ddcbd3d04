package memory

import (
	"io/fs"
	"math"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// known returns the tightest of the limits that Linux states.
func known(file int64) room {
	root := os.DirFS("/")
	r := shared(root)
	status := read(root, "proc/self/status")
	if free, limited := unused(unix.RLIMIT_DATA, status, "VmData:"); limited {
		r = r.least(room{free, "ulimit -d"})
	}
	if free, limited := unused(unix.RLIMIT_AS, status, "VmSize:"); limited {
		if file <= free {
			free -= file
		}
		// Each large allocation may leave most of an arena unused.
		r = r.least(room{free - min(1+free/(4*heapArena), 3)*heapArena, addressLimit})
	}
	return r
}

func unused(resource int, status, key string) (bytes int64, limited bool) {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil || limit.Cur > math.MaxInt64 {
		return 0, false
	}
	kilobytes, _ := field(status, key)
	return int64(limit.Cur) - kilobytes<<10, true
}

// shared returns what other processes have left of the machine, and of each
// cgroup that holds this one. Cached files do not count: they give way.
func shared(root fs.FS) room {
	r := room{bytes: math.MaxInt64}
	if kilobytes, found := field(read(root, "proc/meminfo"), "MemAvailable:"); found {
		r = room{kilobytes << 10, "this machine"}
	}
	for dir := range cgroups(root) {
		r = r.least(room{cgroupRoom(root, dir), "the cgroup's limit"})
	}
	return r
}

// read returns "" for a file that this system does not have.
func read(root fs.FS, name string) string {
	data, _ := fs.ReadFile(root, name)
	return string(data)
}

// field returns the number on the line that starts with key.
func field(text, key string) (number int64, found bool) {
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == key {
			number, err := strconv.ParseInt(words[1], 10, 64)
			return number, err == nil
		}
	}
	return 0, false
}
