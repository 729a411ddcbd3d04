package memory

import (
	"io/fs"
	"iter"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/moby/sys/mountinfo"
)

// cgroups yields the folders of this process's memory cgroup and of its parents, wherever they are mounted.
func cgroups(root fs.FS) iter.Seq[string] {
	hasMemory := func(list string) bool { return slices.Contains(strings.Split(list, ","), "memory") }
	mounts, _ := mountinfo.GetMountsFromReader(strings.NewReader(read(root, "proc/self/mountinfo")), mountinfo.FSTypeFilter("cgroup", "cgroup2"))
	return func(yield func(string) bool) {
		for line := range strings.Lines(read(root, "proc/self/cgroup")) {
			_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
			controllers, group, _ := strings.Cut(line, ":")
			for _, mount := range mounts {
				version2 := mount.FSType == "cgroup2" && controllers == ""
				version1 := hasMemory(mount.VFSOptions) && hasMemory(controllers)
				below, err := filepath.Rel(mount.Root, group)
				for more := (version1 || version2) && err == nil && filepath.IsLocal(below); more; below = path.Dir(below) {
					if !yield(path.Join(".", mount.Mountpoint, below)) {
						return
					}
					more = below != "."
				}
			}
		}
	}
}

// cgroupRoom reads the files of both versions, since a cgroup has only its own.
func cgroupRoom(root fs.FS, dir string) int64 {
	stat := read(root, dir+"/memory.stat")
	limit, found := field(stat, "hierarchical_memory_limit")
	usedKeys := []string{"total_rss", "total_shmem"}
	if !found {
		limit = math.MaxInt64
	}
	for _, name := range []string{"memory.max", "memory.high", "memory.limit_in_bytes"} {
		if bytes, err := strconv.ParseInt(strings.TrimSpace(read(root, dir+"/"+name)), 10, 64); err == nil {
			limit = min(limit, bytes)
		}
	}
	if _, version2 := field(stat, "anon"); version2 {
		usedKeys = []string{"anon", "shmem"}
	}
	for _, key := range usedKeys {
		used, _ := field(stat, key)
		limit -= used
	}
	return limit
}
