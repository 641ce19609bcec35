package llama

import (
	"context"
	"errors"
	"fmt"
	"math"
)

// shape is the size of a llama_context.
type shape struct {
	cells      int // tokens of KV cache, over all sequences
	batch      int
	sequences  int
	unified    bool
	embeddings bool
}

// decoder is a llama_context: the part that Context and Encoder have in common.
type decoder struct {
	shape
	model     *Model
	c         *api
	handle    uintptr
	memory    uintptr // 0 for a model without a KV cache
	thread    thread
	interrupt interrupt
	input     batch
}

// interrupt lets a context end a computation on the CPU between two operations.
type interrupt struct{ done <-chan struct{} }

// requested is the ggml_abort_callback.
func (i *interrupt) requested() uintptr {
	select {
	case <-i.done:
		return 1
	default:
		return 0
	}
}

func (m *Model) newDecoder(s shape, threads int) (*decoder, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.handle == 0 {
		return nil, ErrClosed
	}
	if err := m.checkShape(s); err != nil {
		return nil, err
	}
	d := &decoder{shape: s, model: m, c: m.lib.c}
	err := m.lib.log.explain(func() bool {
		d.handle = d.c.ContextInit(m.handle, m.lib.layout.contextParams(s))
		return d.handle != 0
	})
	if err != nil {
		return nil, fmt.Errorf("create a context of %d tokens: %w", s.cells, err)
	}
	d.memory, d.thread = d.c.ContextMemory(d.handle), startThread()
	m.decoders[d] = true
	if err := d.configure(threadsOrDefault(threads)); err != nil {
		d.free()
		return nil, err
	}
	return d, nil
}

func (m *Model) checkShape(s shape) error {
	if m.lib.c.ModelHasEncoder(m.handle) && m.lib.c.ModelHasDecoder(m.handle) {
		return fmt.Errorf("%s is an encoder-decoder model, which is not supported", m.path)
	}
	if limit := min(int(m.lib.c.MaxSequences()), s.batch); s.sequences < 1 || s.sequences > limit {
		return fmt.Errorf("%d parallel sequences: want 1 to %d", s.sequences, limit)
	}
	if s.cells > math.MaxInt32 {
		return fmt.Errorf("%w for a KV cache of %d tokens", ErrMemory, s.cells)
	}
	return m.checkMemory(fmt.Sprintf("a KV cache of %d tokens needs", s.cells), int64(s.cells)*m.tokenBytes)
}

// configure first reads the shape back, in case a field was misrecognised.
func (d *decoder) configure(threads int32) error {
	cells := int(d.c.ContextSize(d.handle))
	if !d.unified {
		cells *= d.sequences
	}
	if cells < d.cells || int(d.c.ContextBatch(d.handle)) != d.batch || int(d.c.ContextSequences(d.handle)) != d.sequences {
		return fmt.Errorf("%w: it did not create the context that was asked for", ErrUnknownBuild)
	}
	d.c.SetThreads(d.handle, threads, threads)
	d.c.SetAbortCallback(d.handle, d.model.lib.abortCallback, &d.interrupt)
	if d.model.adapter == 0 {
		return nil
	}
	return d.model.lib.log.explain(func() bool {
		if d.c.SetAdapters != nil {
			return d.c.SetAdapters(d.handle, []uintptr{d.model.adapter}, 1, []float32{1}) == 0
		}
		return d.c.SetAdapter(d.handle, d.model.adapter, 1) == 0
	})
}

// free needs the model's write lock.
func (d *decoder) free() {
	if d.handle != 0 {
		d.c.ContextFree(d.handle)
		close(d.thread)
		delete(d.model.decoders, d)
		d.handle = 0
	}
}

func (d *decoder) close() {
	d.model.mu.Lock()
	defer d.model.mu.Unlock()
	d.free()
}

// use runs f unless the context is closed, and keeps it open meanwhile.
func (d *decoder) use(f func() error) error {
	d.model.mu.RLock()
	defer d.model.mu.RUnlock()
	if d.handle == 0 {
		return ErrClosed
	}
	return f()
}

// decode evaluates an input batch that would pass checkInput, and then calls
// read on the same thread.
func (d *decoder) decode(ctx context.Context, read func() error) error {
	var status int32
	var err error
	d.interrupt.done = ctx.Done()
	d.thread.do(func() {
		err = d.model.lib.log.explain(func() bool {
			status = d.c.Decode(d.handle, d.input.c())
			return status == 0
		})
		if err == nil {
			err = read()
		}
	})
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case status != 0:
		return fmt.Errorf("llama_decode returned %d: %w", status, err)
	}
	return err
}

func (d *decoder) checkInput() error {
	if n := len(d.input.tokens); n > d.batch {
		return fmt.Errorf("%w: the batch has %d tokens, and the limit is %d", ErrTooLong, n, d.batch)
	} else if n == 0 {
		return errors.New("the batch is empty")
	}
	return d.model.vocab.check(d.input.tokens...)
}

// cachePadding is the multiple to which llama.cpp rounds a KV cache.
const cachePadding = 256

func padded(tokens int) int { return (tokens + cachePadding - 1) / cachePadding * cachePadding }
