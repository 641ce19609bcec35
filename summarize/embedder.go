package summarize

import (
	"context"
	"math"
	"sync"

	"github.com/laygraph/laygraph/bindings/llama"
)

// Embedder turns texts into unit vectors with a GGUF embedding model, so that
// the dot product of two is their cosine. It is safe for concurrent use, and
// may work while an [Engine] runs.
type Embedder struct {
	mu      sync.Mutex
	encoder *llama.Encoder
}

// NewEmbedder prepares model, which must outlive the embedder. With threads 0
// it takes one for each physical core.
func NewEmbedder(model *llama.Model, threads int) (*Embedder, error) {
	encoder, err := model.NewEncoder(threads)
	if err != nil {
		return nil, err
	}
	return &Embedder{encoder: encoder}, nil
}

// Close releases the embedder's buffers.
func (e *Embedder) Close() { e.encoder.Close() }

// Embed returns a vector for each text, in order. It reads only the start of a
// long text, and fails on an empty one: see [llama.Encoder.Encode].
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	vectors, err := e.encoder.Encode(ctx, texts)
	for _, vector := range vectors {
		scaleToUnit(vector)
	}
	return vectors, err
}

// scaleToUnit leaves a vector of zeros as it is.
func scaleToUnit(vector []float32) {
	var squares float64
	for _, x := range vector {
		squares += float64(x) * float64(x)
	}
	if squares == 0 {
		return
	}
	norm := math.Sqrt(squares)
	for i, x := range vector {
		vector[i] = float32(float64(x) / norm)
	}
}
