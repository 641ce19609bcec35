package parallel

import (
	"errors"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

func TestMapKeepsOrderAndLeavesNothingRunning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		in := rapid.SliceOf(rapid.Int()).Draw(t, "in")
		take := rapid.IntRange(0, len(in)).Draw(t, "take")
		var running atomic.Int32
		var out []int
		for v := range Map(slices.Values(in), func(v int) int {
			running.Add(1)
			defer running.Add(-1)
			return -v
		}) {
			if len(out) == take {
				break
			}
			out = append(out, -v)
		}
		if !slices.Equal(out, in[:take]) || running.Load() != 0 {
			t.Fatalf("got %v with %d calls running, want %v", out, running.Load(), in[:take])
		}
	})
}

func TestMapBatchedKeepsAnErrorInPlace(t *testing.T) {
	broken := errors.New("broken")
	in := func(yield func(int, error) bool) {
		for i := range 200 {
			if !yield(i, map[bool]error{true: broken}[i == 70]) {
				return
			}
		}
	}
	i := 0
	for v, err := range MapBatched(in, func(v int) (int, error) { return v * 2, nil }) {
		if i == 70 && !errors.Is(err, broken) || i != 70 && (err != nil || v != i*2) {
			t.Fatalf("item %d is %d, %v", i, v, err)
		}
		i++
	}
	if i != 200 {
		t.Errorf("got %d items", i)
	}
}
