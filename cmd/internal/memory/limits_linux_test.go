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
	} {
		root := fstest.MapFS{"proc/meminfo": {Data: []byte("MemTotal: 2048000 kB\nMemAvailable:   1024000 kB\n")}}
		for name, text := range c.files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := shared(root); got != c.want {
			t.Errorf("got %v, want %v, from %q", got, c.want, c.files)
		}
	}
}
