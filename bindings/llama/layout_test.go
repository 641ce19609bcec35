package llama

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

var usualFlags = []byte{0, 1, 1, 1, 1, 0}

// contextDefaults imitates a struct whose other bytes are garbage.
func contextDefaults(size int, flags []byte, flagsAt ...int) []byte {
	b := bytes.Repeat([]byte{0xCC}, size)
	copy(b, int32s(512, 2048, 512, 1))
	for _, at := range flagsAt {
		copy(b[at:], flags)
	}
	return b
}

// The sizes and offsets are those of llama.h in b6999, b7880, b9222, v0.5.0
// and v0.9.0.
func TestRecognise(t *testing.T) {
	for _, c := range []struct{ size, flagsAt int }{{120, 112}, {136, 112}, {144, 120}, {160, 128}, {168, 136}} {
		defaults := contextDefaults(c.size, usualFlags, c.flagsAt)
		l, err := recognise(int32s(0, 0, 0, 0, -1, 1), defaults)
		if err != nil {
			t.Fatalf("%d bytes: %v", c.size, err)
		}
		got := l.contextParams(shape{cells: 1024, batch: 64, sequences: 4, unified: true, embeddings: true})
		want := slices.Clone(defaults)
		copy(want, int32s(1024, 64, 64, 4))
		copy(want[c.flagsAt:], []byte{1, 1, 1, 1, 1, 1})
		if !bytes.HasPrefix(got.bytes(), want) {
			t.Errorf("%d bytes: got % x\nwant % x", c.size, got.bytes(), want)
		}
	}
}

func TestRecogniseRefuses(t *testing.T) {
	model, context := int32s(0, 0, 0, 0, 999, 1), contextDefaults(144, usualFlags, 120)
	for name, c := range map[string]struct {
		model, context []byte
		cause          string
	}{
		"too large":         {model, contextDefaults(216, usualFlags, 120), "216 bytes"},
		"model field added": {int32s(0, 0, 0, 0, 0, -1, 1), context, "llama_model_params"},
		"sizes moved":       {model, append(int32s(0, 0), context...), "llama_context_params"},
		"flags of b6191":    {model, contextDefaults(120, []byte{0, 1, 0, 1, 1, 1, 0}, 112), "llama_context_params"},
		"ambiguous flags":   {model, contextDefaults(144, usualFlags, 112, 120), "llama_context_params"},
	} {
		if _, err := recognise(c.model, c.context); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v, want an error about %s", name, err, c.cause)
		}
	}
}
