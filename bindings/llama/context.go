package llama

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"unsafe"
)

// maxBatch keeps the compute buffers, which grow with the batch, within reason.
const maxBatch = 8192

// ContextOptions sizes a [Context].
type ContextOptions struct {
	Sequences int // how many sequences it holds, at most 256
	Size      int // tokens in each, at most [Model.ContextSize]
	BatchSize int // tokens in one Decode, from Sequences to 8192
	Threads   int // 0 takes one for each physical core

	// Unified keeps all sequences in one pool, so that any mix of spans is one
	// pass over the weights and sharing a prefix copies nothing; but each token
	// attends, masked, to the whole pool. Otherwise each sequence has a cache
	// of its own, and one pass takes only spans of equal length whose sequence
	// numbers are consecutive.
	Unified bool
}

// Context holds numbered sequences of tokens and their KV cache. Each can
// always grow to its full size. A Context is not safe for concurrent use.
type Context struct {
	d      *decoder
	size   int
	tokens [][]Token
}

// Span is a run of tokens to append to a sequence.
type Span struct {
	Seq    int
	Tokens []Token
	Logits bool // whether to predict the token that follows
}

// NewContext allocates a context for generating text.
func (m *Model) NewContext(opts ContextOptions) (*Context, error) {
	if opts.Size < 1 || opts.Size > m.contextSize {
		return nil, fmt.Errorf("context size %d: want 1 to the %d tokens that %s was trained on", opts.Size, m.contextSize, m.path)
	}
	if opts.BatchSize < 1 || opts.BatchSize > maxBatch {
		return nil, fmt.Errorf("batch size %d: want 1 to %d", opts.BatchSize, maxBatch)
	}
	s := shape{cells: max(1, opts.Sequences) * padded(opts.Size), sequences: opts.Sequences, unified: opts.Unified}
	s.batch = min(opts.BatchSize, max(1, opts.Sequences)*opts.Size)
	d, err := m.newDecoder(s, opts.Threads)
	if err != nil {
		return nil, err
	}
	if d.memory == 0 {
		d.close()
		return nil, fmt.Errorf("%s cannot generate text: it is an embedding or diffusion model", m.path)
	}
	return &Context{d: d, size: opts.Size, tokens: make([][]Token, opts.Sequences)}, nil
}

// Close releases the context. Closing twice is harmless.
func (c *Context) Close() { c.d.close() }

// BatchSize returns the most tokens that one Decode takes.
func (c *Context) BatchSize() int { return c.d.batch }

// Tokens returns what a sequence holds. The slice is valid until the sequence
// changes, and must not be modified.
func (c *Context) Tokens(seq int) []Token {
	if c.checkSeq(seq) != nil {
		return nil
	}
	return c.tokens[seq]
}

// Decode appends each span to its sequence, all in one batch. It returns, for
// each span that asks, a logit for every token of the vocabulary. The logits
// are llama.cpp's memory: they are valid until the next Decode or Close.
//
// Spans that are refused change nothing. If the computation fails or ctx ends,
// their sequences are emptied.
func (c *Context) Decode(ctx context.Context, spans ...Span) ([][]float32, error) {
	logits := make([][]float32, len(spans))
	err := c.d.use(func() error {
		if err := c.pack(spans); err != nil {
			return err
		}
		err := c.d.decode(ctx, func() error { return c.readLogits(spans, logits) })
		for _, span := range spans {
			if c.tokens[span.Seq] = append(c.tokens[span.Seq], span.Tokens...); err != nil {
				c.truncate(span.Seq, 0)
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return logits, nil
}

func (c *Context) pack(spans []Span) error {
	c.d.input.reset()
	seen := make([]bool, len(c.tokens))
	for _, span := range spans {
		if err := c.checkSeq(span.Seq); err != nil {
			return err
		}
		if seen[span.Seq] || len(span.Tokens) == 0 {
			return fmt.Errorf("sequence %d: want one span that is not empty", span.Seq)
		}
		seen[span.Seq] = true
		length, outputs := len(c.tokens[span.Seq]), 0
		if total := length + len(span.Tokens); total > c.size {
			return fmt.Errorf("%w: sequence %d would have %d tokens, and the context holds %d", ErrTooLong, span.Seq, total, c.size)
		}
		if span.Logits {
			outputs = 1
		}
		c.d.input.add(span.Seq, length, span.Tokens, outputs)
	}
	return c.d.checkInput()
}

func (c *Context) readLogits(spans []Span, logits [][]float32) error {
	last := -1
	for i, span := range spans {
		if last += len(span.Tokens); !span.Logits {
			continue
		}
		row := c.d.c.Logits(c.d.handle, int32(last))
		if row == nil {
			return errors.New("the model gave no logits")
		}
		logits[i] = unsafe.Slice(row, c.d.model.vocab.size)
	}
	return nil
}

// Truncate keeps the first n tokens of a sequence. A recurrent model cannot go
// back, and loses the whole sequence: [Context.Tokens] tells what is left.
func (c *Context) Truncate(seq, n int) error {
	return c.d.use(func() error {
		if err := c.checkSeq(seq); err != nil {
			return err
		}
		c.truncate(seq, max(0, n))
		return nil
	})
}

func (c *Context) truncate(seq, n int) {
	if n >= len(c.tokens[seq]) {
		return
	}
	if n == 0 || !c.d.c.MemoryRemove(c.d.memory, int32(seq), int32(n), -1) {
		c.d.c.MemoryRemove(c.d.memory, int32(seq), -1, -1)
		n = 0
	}
	c.tokens[seq] = c.tokens[seq][:n]
}

// Share replaces sequence dst with the first n tokens of src, without decoding
// them again. As with [Context.Truncate], a recurrent model may keep none.
func (c *Context) Share(dst, src, n int) error {
	return c.d.use(func() error {
		if err := errors.Join(c.checkSeq(dst), c.checkSeq(src)); err != nil {
			return err
		}
		if dst != src {
			// Separate caches can only be copied whole.
			c.truncate(dst, 0)
			c.d.c.MemoryCopy(c.d.memory, int32(src), int32(dst), -1, -1)
			c.tokens[dst] = slices.Clone(c.tokens[src])
		}
		c.truncate(dst, max(0, n))
		return nil
	})
}

func (c *Context) checkSeq(seq int) error {
	if seq < 0 || seq >= len(c.tokens) {
		return fmt.Errorf("sequence %d: the context has %d", seq, len(c.tokens))
	}
	return nil
}
