package summarize

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/laygraph/laygraph/bindings/llama"
)

// Sampling says how tokens are drawn. The steps apply in the order of the
// fields, as in Hugging Face's transformers.
type Sampling struct {
	Temperature float64 // 0 always takes the likeliest token
	TopK        int     // keeps this many tokens; 0 keeps all
	TopP        float64 // keeps the fewest that hold this much probability; 0 keeps all

	// Seed and the job's opening decide its random numbers, so they do not
	// depend on which other jobs run, or in what order.
	Seed uint64
}

func (s Sampling) check() error {
	if s.Temperature >= 0 && !math.IsInf(s.Temperature, 1) && s.TopK >= 0 && s.TopP >= 0 && s.TopP <= 1 {
		return nil
	}
	return fmt.Errorf("temperature %v, top-k %d, top-p %v: want none negative, and top-p at most 1", s.Temperature, s.TopK, s.TopP)
}

// noToken is what a sampler returns when no logit is finite.
const noToken llama.Token = -1

// negligible is how far below the best, in nats, a token is left out. All such
// tokens of a 262,144-token vocabulary together hold under 0.001%.
const negligible = 24

type tokenSampler struct {
	Sampling
	random     *rand.Rand
	candidates []weightedToken
	gathered   []float32
}

type weightedToken struct {
	token  llama.Token
	weight float64
}

func newTokenSampler(s Sampling, prompt []llama.Token) *tokenSampler {
	hash := fnv.New64a()
	_ = binary.Write(hash, binary.LittleEndian, prompt) // A hash takes any write.
	return &tokenSampler{Sampling: s, random: rand.New(rand.NewPCG(s.Seed, hash.Sum64()))}
}

// pickAmong draws one of the allowed tokens, as if there were no others.
func (s *tokenSampler) pickAmong(logits []float32, allowed []llama.Token) llama.Token {
	s.gathered = s.gathered[:0]
	for _, token := range allowed {
		s.gathered = append(s.gathered, logits[token])
	}
	if i := s.pick(s.gathered); i != noToken {
		return allowed[i]
	}
	return noToken
}

// pick draws an index into logits.
func (s *tokenSampler) pick(logits []float32) llama.Token {
	best := argmax(logits)
	if best == noToken || s.Temperature == 0 {
		return best
	}
	top := float64(logits[best])
	candidates := s.topK(logits, top-negligible*s.Temperature)
	for i, c := range candidates {
		candidates[i].weight = math.Exp((c.weight - top) / s.Temperature)
	}
	if s.TopP > 0 && s.TopP < 1 {
		candidates = nucleus(candidates, s.TopP)
	}
	return candidates[reach(candidates, s.random.Float64()*totalWeight(candidates))].token
}

// argmax prefers the first of equal logits, as llama.cpp does.
func argmax(logits []float32) llama.Token {
	best, top := noToken, float32(math.Inf(-1))
	for i, logit := range logits {
		if logit > top {
			best, top = llama.Token(i), logit
		}
	}
	if math.IsInf(float64(top), 0) {
		return noToken
	}
	return best
}

// topK returns the likeliest tokens from floor up, with their logits as
// weights. Each trim raises the floor, so that few tokens are ever sorted.
func (s *tokenSampler) topK(logits []float32, floor float64) []weightedToken {
	kept := s.candidates[:0]
	trim := func() {
		slices.SortFunc(kept, heaviestFirst)
		kept = kept[:s.TopK]
		floor = math.Nextafter(kept[s.TopK-1].weight, math.Inf(1))
	}
	for i, logit := range logits {
		if float64(logit) >= floor {
			if kept = append(kept, weightedToken{llama.Token(i), float64(logit)}); s.TopK > 0 && len(kept)/2 > s.TopK {
				trim()
			}
		}
	}
	if s.TopK > 0 && len(kept) > s.TopK {
		trim()
	}
	s.candidates = kept
	return kept
}

// nucleus returns the fewest tokens that hold the share p of the weight.
func nucleus(tokens []weightedToken, p float64) []weightedToken {
	total := totalWeight(tokens)
	// Tokens this light hold under 1-p together, so they need no sorting. The
	// heaviest token weighs 1 and always stays.
	light := min(1, total*(1-p)/float64(len(tokens)))
	tokens = slices.DeleteFunc(tokens, func(t weightedToken) bool { return t.weight < light })
	slices.SortFunc(tokens, heaviestFirst)
	return tokens[:reach(tokens, p*total)+1]
}

// reach returns the index at which the weights first add up to target.
func reach(tokens []weightedToken, target float64) int {
	for i, t := range tokens {
		if target -= t.weight; target <= 0 {
			return i
		}
	}
	return len(tokens) - 1
}

func totalWeight(tokens []weightedToken) (total float64) {
	for _, t := range tokens {
		total += t.weight
	}
	return total
}

func heaviestFirst(a, b weightedToken) int {
	return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.token, b.token))
}
