package llama

import (
	"testing"
	"testing/fstest"
)

func TestHostMemory(t *testing.T) {
	root := fstest.MapFS{}
	for _, step := range []struct {
		file, content string
		want          int64
	}{
		{"unrelated", "", 1 << 30},
		{"proc/meminfo", "MemTotal:    9000 kB\nMemAvailable:    4000 kB\n", 4_096_000},
		{"sys/fs/cgroup/memory.max", "max\n", 4_096_000},
		{"sys/fs/cgroup/memory.max", "3000000\n", 3_000_000},
		{"sys/fs/cgroup/memory.stat", "anon_thp 5\nanon 1000000\nfile 7\n", 2_000_000},
	} {
		root[step.file] = &fstest.MapFile{Data: []byte(step.content)}
		if got := hostMemory(root, 1<<30); got != step.want {
			t.Errorf("after %s: got %d, want %d", step.file, got, step.want)
		}
	}
}

func TestDefaultThreads(t *testing.T) {
	for _, c := range []struct {
		smt        string
		cpus, want int
	}{{"1\n", 2, 2}, {"1\n", 16, 8}, {"0\n", 16, 16}, {"", 6, 4}} {
		root := fstest.MapFS{"sys/devices/system/cpu/smt/active": {Data: []byte(c.smt)}}
		if got := defaultThreads(root, c.cpus); got != c.want {
			t.Errorf("%d processors, SMT %q: got %d, want %d", c.cpus, c.smt, got, c.want)
		}
	}
}
