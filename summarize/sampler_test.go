package summarize

import (
	"cmp"
	"flag"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/laygraph/laygraph/bindings/llama"
	"github.com/laygraph/laygraph/bindings/llama/llamatest"
)

// Property tests draw the same cases every time, unless -rapid.seed is given.
func init() { _ = flag.Set("rapid.seed", "1") }

// plainDistribution applies the definitions with a full sort.
func plainDistribution(logits []float32, s Sampling) []float64 {
	order := make([]int, len(logits))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(logits[b], logits[a]) })
	order = order[:min(len(order), cmp.Or(s.TopK, len(order)))]
	weight := func(i int) float64 { return math.Exp(float64(logits[i]) / s.Temperature) }
	var total, kept float64
	for _, i := range order {
		total += weight(i)
	}
	p := make([]float64, len(logits))
	for _, i := range order {
		if kept < cmp.Or(s.TopP, 1)*total {
			p[i] = weight(i)
			kept += p[i]
		}
	}
	for i := range p {
		p[i] /= kept
	}
	return p
}

func TestSamplerFollowsTheDefinitions(t *testing.T) {
	const draws = 2000
	logit := rapid.Map(rapid.IntRange(-40, 40), func(n int) float32 { return float32(n) / 8 })
	rapid.Check(t, func(t *rapid.T) {
		logits := rapid.SliceOfN(logit, 1, 40).Draw(t, "logits")
		s := Sampling{
			Temperature: rapid.SampledFrom([]float64{0.2, 1, 3}).Draw(t, "temperature"),
			TopK:        rapid.IntRange(0, 8).Draw(t, "k"),
			TopP:        rapid.SampledFrom([]float64{0, 0.013, 0.487, 0.913, 1}).Draw(t, "p"),
		}
		sampler, counts := newTokenSampler(s, nil), make([]float64, len(logits))
		for range draws {
			counts[sampler.pick(logits)]++
		}
		for i, p := range plainDistribution(logits, s) {
			if p == 0 && counts[i] > 0 || math.Abs(counts[i]/draws-p) > 0.05 {
				t.Fatalf("token %d: drawn %v times in %d, with probability %v", i, counts[i], draws, p)
			}
		}
	})
}

func TestGreedyPicks(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	s := newTokenSampler(Sampling{}, nil)
	for _, c := range []struct {
		logits []float32
		want   llama.Token
	}{{[]float32{-3, -1, -1}, 1}, {[]float32{nan, -inf, 2}, 2}, {[]float32{nan, nan}, noToken}, {[]float32{1, inf}, noToken}} {
		if got := s.pick(c.logits); got != c.want {
			t.Errorf("%v: got %d, want %d", c.logits, got, c.want)
		}
	}
	if got := s.pickAmong([]float32{9, 1, 5, 3}, []llama.Token{3, 1}); got != 3 {
		t.Errorf("among 3 and 1: got %d", got)
	}
}

func TestSamplingDependsOnTheSeedAlone(t *testing.T) {
	model := llamatest.Model(t)
	job := func(subject string, seed uint64) Job {
		j := questionJob("Write a poem about "+subject+".", 8)
		j.Sampling = Sampling{Temperature: 2, TopK: 3, Seed: seed}
		return j
	}
	texts := func(jobs ...Job) (texts []string) {
		for _, result := range runJobs(t, newTestEngine(t, model, 1, true), jobs...) {
			texts = append(texts, lastReply(t, result).Text)
		}
		return texts
	}
	forward := texts(job("mice", 1), job("yeast", 1), job("mice", 2))
	backward := texts(job("mice", 2), job("yeast", 1), job("mice", 1))
	if slices.Reverse(backward); !slices.Equal(forward, backward) || forward[0] == forward[2] {
		t.Errorf("got %q, and in reverse order %q", forward, backward)
	}
}
