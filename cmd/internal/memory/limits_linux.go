package memory

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/moby/sys/mountinfo"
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
	for _, dir := range cgroups(root) {
		r = r.least(room{cgroupRoom(root, dir), "the cgroup's limit"})
	}
	return r
}

// cgroups returns the folders of this process's memory cgroup and of its parents, wherever they are mounted.
func cgroups(root fs.FS) (dirs []string) {
	hasMemory := func(list string) bool { return slices.Contains(strings.Split(list, ","), "memory") }
	mounts, _ := mountinfo.GetMountsFromReader(strings.NewReader(read(root, "proc/self/mountinfo")), mountinfo.FSTypeFilter("cgroup", "cgroup2"))
	for line := range strings.Lines(read(root, "proc/self/cgroup")) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(line, ":")
		for _, mount := range mounts {
			version2 := mount.FSType == "cgroup2" && controllers == ""
			version1 := hasMemory(mount.VFSOptions) && hasMemory(controllers)
			below, err := filepath.Rel(mount.Root, group)
			for more := (version1 || version2) && err == nil && filepath.IsLocal(below); more; below = filepath.Dir(below) {
				dirs, more = append(dirs, filepath.Join(".", mount.Mountpoint, below)), below != "."
			}
		}
	}
	return dirs
}

// cgroupRoom reads the files of both versions, since a cgroup has only its own.
func cgroupRoom(root fs.FS, dir string) int64 {
	stat := read(root, dir+"/memory.stat")
	limit, found := field(stat, "hierarchical_memory_limit")
	if !found {
		limit = math.MaxInt64
	}
	for _, name := range []string{"memory.max", "memory.high", "memory.limit_in_bytes"} {
		if bytes, err := strconv.ParseInt(strings.TrimSpace(read(root, dir+"/"+name)), 10, 64); err == nil {
			limit = min(limit, bytes)
		}
	}
	usedKeys := []string{"total_rss", "total_shmem"}
	if _, version2 := field(stat, "anon"); version2 {
		usedKeys = []string{"anon", "shmem"}
	}
	for _, key := range usedKeys {
		used, _ := field(stat, key)
		limit -= used
	}
	return limit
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
