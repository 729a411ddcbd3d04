package memory

import (
	"testing"
	"testing/fstest"
)

func TestMachineAndCgroupLimits(t *testing.T) {
	for _, c := range []struct {
		want  room
		files map[string]string
	}{
		{room{1000 * MB, "this machine"}, map[string]string{
			"proc/self/cgroup":           "0::/a\n",
			"sys/fs/cgroup/a/memory.max": "max\n",
		}},
		{room{90 * MB, "the cgroup's limit"}, map[string]string{
			"proc/self/cgroup":             "0::/a/b\n",
			"sys/fs/cgroup/a/b/memory.max": "209715200\n",
			"sys/fs/cgroup/a/memory.max":   "104857600\n",
			"sys/fs/cgroup/a/memory.stat":  "anon_thp 1\nanon 10485760\nfile 80000000\n",
		}},
		// A container sees its own group at the mount's top.
		{room{99 * MB, "the cgroup's limit"}, map[string]string{
			"proc/self/cgroup":                           "5:cpu:/other\n4:blkio,memory:/docker/1\n0::/\n",
			"sys/fs/cgroup/other/memory.max":             "1\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "104857600\n",
			"sys/fs/cgroup/memory/memory.stat":           "total_rss 1048576\n",
		}},
		// Past memory.high a process is throttled almost to a halt.
		{room{50 * MB, "the cgroup's limit"}, map[string]string{
			"proc/self/cgroup":            "0::/a\n",
			"sys/fs/cgroup/a/memory.max":  "104857600\n",
			"sys/fs/cgroup/a/memory.high": "52428800\n",
		}},
		// Shared memory and tmpfs are counted among the files, but cannot be dropped.
		{room{69 * MB, "the cgroup's limit"}, map[string]string{
			"proc/self/cgroup":            "0::/a\n",
			"sys/fs/cgroup/a/memory.max":  "104857600\n",
			"sys/fs/cgroup/a/memory.stat": "anon 1048576\nfile 80000000\nshmem 31457280\n",
		}},
		// The limit is on a parent that the container cannot see.
		{room{69 * MB, "the cgroup's limit"}, map[string]string{
			"proc/self/cgroup":                           "4:memory:/docker/1\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "9223372036854771712\n",
			"sys/fs/cgroup/memory/memory.stat":           "shmem 1\nhierarchical_memory_limit 104857600\ntotal_rss 1048576\ntotal_shmem 31457280\n",
		}},
		{room{100 * MB, "the cgroup's limit"}, map[string]string{
			"proc/self/mountinfo":        "1 0 0:1 /jobs /my\\040groups rw - cgroup2 none rw\n2 0 0:1 /others /other rw - cgroup2 none rw\n",
			"proc/self/cgroup":           "0::/jobs/7\n",
			"my groups/7/memory.max":     "104857600\n",
			"other/memory.max":           "1\n",
			"sys/fs/cgroup/7/memory.max": "1\n",
		}},
		{room{100 * MB, "the cgroup's limit"}, map[string]string{
			"proc/self/mountinfo":                      "1 0 0:1 / /cgroup/cpu rw - cgroup none rw,cpu\n2 0 0:2 / /cgroup/mem rw - cgroup none rw,memory\n",
			"proc/self/cgroup":                         "2:memory:/slurm/7\n1:cpu:/\n",
			"cgroup/mem/slurm/7/memory.limit_in_bytes": "104857600\n",
		}},
	} {
		root := fstest.MapFS{
			"proc/meminfo": {Data: []byte("MemTotal: 2048000 kB\nMemAvailable:   1024000 kB\n")},
			"proc/self/mountinfo": {Data: []byte("1 0 0:1 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n" +
				"2 0 0:2 /docker/1 /sys/fs/cgroup/memory rw - cgroup cgroup rw,blkio,memory\n")},
		}
		for name, text := range c.files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := shared(root); got != c.want {
			t.Errorf("got %v, want %v, from %q", got, c.want, c.files)
		}
	}
}
