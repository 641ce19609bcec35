package llama

// cBatch is llama_batch, whose layout is the same in every supported build.
type cBatch struct {
	size      int32
	_         int32
	tokens    *Token
	_         *float32 // embd
	positions *int32
	seqCounts *int32
	seqs      **int32
	outputs   *bool
}

// batch holds the arrays of a cBatch. llama.cpp reads them only during a call.
type batch struct {
	tokens    []Token
	positions []int32
	seqCounts []int32
	seqs      []*int32
	outputs   []bool
}

func (b *batch) reset() {
	*b = batch{b.tokens[:0], b.positions[:0], b.seqCounts[:0], b.seqs[:0], b.outputs[:0]}
}

// add appends tokens to a sequence that already holds length tokens, and asks
// for the outputs of the last few of them.
func (b *batch) add(seq, length int, tokens []Token, outputs int) {
	id := int32(seq)
	b.tokens = append(b.tokens, tokens...)
	for i := range tokens {
		b.positions = append(b.positions, int32(length+i))
		b.seqCounts = append(b.seqCounts, 1)
		b.seqs = append(b.seqs, &id)
		b.outputs = append(b.outputs, i >= len(tokens)-outputs)
	}
}

// c needs a batch that is not empty.
func (b *batch) c() cBatch {
	return cBatch{
		size:      int32(len(b.tokens)),
		tokens:    &b.tokens[0],
		positions: &b.positions[0],
		seqCounts: &b.seqCounts[0],
		seqs:      &b.seqs[0],
		outputs:   &b.outputs[0],
	}
}
