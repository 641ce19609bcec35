package llama

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"unsafe"
)

const (
	levelError  = 4 // GGML_LOG_LEVEL_ERROR
	keptReasons = 3
)

// logSink receives llama.cpp's log. A failed call returns only NULL or a
// number, so the sink keeps the error lines that explain it.
type logSink struct {
	mu      sync.Mutex
	out     io.Writer
	watched map[*[]string]bool
}

// receive is the ggml_log_callback.
func (s *logSink) receive(level uintptr, text *byte, _ uintptr) uintptr {
	n := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(text), n)) != 0 {
		n++
	}
	s.write(int32(level), string(unsafe.Slice(text, n)))
	return 0
}

func (s *logSink) write(level int32, line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.out != nil {
		_, _ = io.WriteString(s.out, line) // A broken log must not stop the model.
	}
	for reasons := range s.watched {
		if level == levelError && len(*reasons) < keptReasons {
			*reasons = append(*reasons, strings.TrimSpace(line))
		}
	}
}

func (s *logSink) redirect(out io.Writer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.out = out
}

var outOfMemory = regexp.MustCompile(`(?i)out of memory|insufficient memory|bad_alloc|(failed|unable) to allocate`)

// explain runs call and, if that reports failure, returns the first errors
// logged meanwhile.
func (s *logSink) explain(call func() (ok bool)) error {
	var reasons []string
	s.mu.Lock()
	s.watched[&reasons] = true
	s.mu.Unlock()
	ok := call()
	s.mu.Lock()
	delete(s.watched, &reasons)
	s.mu.Unlock()

	reason := strings.Join(reasons, "; ")
	switch {
	case ok:
		return nil
	case reason == "":
		return errors.New("llama.cpp gave no reason")
	case outOfMemory.MatchString(reason):
		return fmt.Errorf("%w: %s", ErrMemory, reason)
	}
	return errors.New(reason)
}
