package llama

import (
	"io/fs"
	"os"
	"runtime"
	"strconv"
	"strings"
)

// freeMemory returns the bytes that can still be allocated on the devices.
func (l *Library) freeMemory(devices []Device) int64 {
	var sum int64
	for _, d := range devices {
		var free, total uint64
		l.c.DeviceMemory(d.handle, &free, &total)
		if d.GPU() {
			sum += int64(free)
		} else {
			sum += hostMemory(os.DirFS("/"), int64(free))
		}
	}
	return sum
}

// hostMemory lowers ggml's figure, which is all of the machine's memory, to
// what Linux has available and the container allows. Linux grants larger
// allocations, and kills the process when it touches them.
func hostMemory(root fs.FS, free int64) int64 {
	if kB, ok := numberAfter(root, "proc/meminfo", "MemAvailable:"); ok {
		free = min(free, kB<<10)
	}
	if limit, ok := numberAfter(root, "sys/fs/cgroup/memory.max", ""); ok {
		used, _ := numberAfter(root, "sys/fs/cgroup/memory.stat", "anon ")
		free = min(free, limit-used)
	}
	return free
}

// defaultThreads estimates the number of physical cores: ggml's threads wait
// for each other by spinning, and two on one core slow both down.
func defaultThreads(root fs.FS, cpus int) int {
	if smt, ok := numberAfter(root, "sys/devices/system/cpu/smt/active", ""); cpus <= 4 || ok && smt == 0 {
		return cpus
	}
	return max(4, cpus/2)
}

func threadsOrDefault(threads int) int32 {
	if threads <= 0 {
		threads = defaultThreads(os.DirFS("/"), runtime.GOMAXPROCS(0))
	}
	// More threads than processors only spin, and thousands abort OpenMP.
	return int32(min(threads, runtime.NumCPU()))
}

// numberAfter reads the number that follows label at the start of a line.
func numberAfter(root fs.FS, file, label string) (int64, bool) {
	data, _ := fs.ReadFile(root, file) // Other systems lack these files.
	for line := range strings.Lines(string(data)) {
		if rest, ok := strings.CutPrefix(line, label); ok {
			field, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			n, err := strconv.ParseInt(field, 10, 64)
			return n, err == nil
		}
	}
	return 0, false
}
