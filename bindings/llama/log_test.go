package llama

import (
	"errors"
	"testing"
)

func TestExplain(t *testing.T) {
	sink := &logSink{watched: map[*[]string]bool{}}
	sink.write(levelError, "from an earlier call\n")
	failWith := func(lines ...string) error {
		return sink.explain(func() bool {
			sink.write(levelError-1, "only a warning\n")
			for _, line := range lines {
				sink.write(levelError, line)
			}
			return false
		})
	}
	if err := failWith("bad magic\n", "failed to load\n"); err.Error() != "bad magic; failed to load" {
		t.Errorf("got %q", err)
	}
	if err := failWith("cudaMalloc failed: out of memory\n"); !errors.Is(err, ErrMemory) {
		t.Errorf("got %v, want ErrMemory", err)
	}
	if failWith() == nil {
		t.Error("a silent failure gave no error")
	}
}
