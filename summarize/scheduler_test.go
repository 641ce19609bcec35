package summarize

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/laygraph/laygraph/bindings/llama"
	"github.com/laygraph/laygraph/bindings/llama/llamatest"
)

// Slots 1 and 3 are busy, with 3 and 2 tokens pending, and slot 2 is free.
func TestPlanMakesOnePass(t *testing.T) {
	model := llamatest.Model(t)
	onBothCaches(t, func(t *testing.T, pooled bool) {
		s := &scheduler{Engine: newTestEngine(t, model, 5, pooled), active: 2, slots: []*conversation{
			1: {tokens: []llama.Token{11, 12, 13}}, 3: {tokens: []llama.Token{21, 22}}, 4: nil,
		}}
		want := "[{1 [13] true} {2 [0] true} {3 [21] true}]"
		if pooled {
			want = "[{1 [11 12 13] true} {3 [21 22] true}]"
		}
		if got := fmt.Sprint(orPanic(s.plan(t.Context()))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

const benchContextSize = 1024

// benchWords returns n pseudo-random words.
func benchWords(random *rand.Rand, n int) string {
	vocabulary := strings.Fields(testPreamble + strings.Join(testHeadings[:8], " "))
	words := make([]string, n)
	for i := range words {
		words[i] = vocabulary[random.IntN(len(vocabulary))]
	}
	return strings.Join(words, " ")
}

// benchJobs are the size of lay summaries: a shared instruction, a text of 200
// to 300 words, and a reply of 192 to 320 tokens. With a trie, ten names come
// first.
func benchJobs(n int, trie *Trie, sampling Sampling) []Job {
	random := rand.New(rand.NewPCG(1, 2))
	jobs := make([]Job, n)
	for i := range jobs {
		jobs[i] = questionJob(testPreamble+benchWords(random, 200+random.IntN(101)), 192+random.IntN(129))
		jobs[i].Sampling = sampling
		if trie != nil {
			jobs[i].Turns[0].Ask = func(r Reply) (string, string, error) { return r.Text, "Now write the summary.", nil }
			jobs[i].Turns = slices.Insert(jobs[i].Turns, 0, Turn{MaxTokens: 128, Names: trie, MaxNames: 10})
		}
	}
	return jobs
}

func benchTrie(b *testing.B, model *llama.Model) *Trie {
	random := rand.New(rand.NewPCG(3, 4))
	names := make([]string, 30000)
	for i := range names {
		names[i] = benchWords(random, 3+random.IntN(2))
	}
	return orPanic(NewTrie(b.Context(), model, names))
}

func reportThroughput(b *testing.B, jobs, tokens int) {
	b.ReportMetric(float64(jobs*b.N)/b.Elapsed().Minutes(), "jobs/min")
	b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
}

var benchParallel = []int{1, 8, 32, 64, 128, 256}

// BenchmarkEngine times three jobs for each slot, from prompts to last tokens.
func BenchmarkEngine(b *testing.B) {
	model := llamatest.Model(b)
	for _, work := range []struct {
		name     string
		trie     *Trie
		sampling Sampling
	}{
		{name: "greedy"},
		{name: "sampled", sampling: Sampling{Temperature: 0.2, TopK: 20, TopP: 0.5}},
		{name: "two-turn", trie: benchTrie(b, model)},
	} {
		for _, parallel := range benchParallel {
			for _, cache := range []string{"pooled", "separate"} {
				b.Run(fmt.Sprintf("%s/%s/%d", work.name, cache, parallel), func(b *testing.B) {
					layout := cacheLayout(EngineOptions{Parallel: parallel}, model.Devices()[0].Backend == "CUDA", benchContextSize, 0)
					layout.Unified = cache == "pooled"
					timeEngine(b, orPanic(openEngine(model, layout)), benchJobs(3*parallel, work.trie, work.sampling))
				})
			}
		}
	}
}

func timeEngine(b *testing.B, e *Engine, jobs []Job) {
	defer e.Close()
	runJobs(b, e, questionJob("Warm up.", 4))
	tokens := 0
	for b.Loop() {
		for _, result := range runJobs(b, e, jobs...) {
			tokens += lastReply(b, result).Tokens
			for _, earlier := range result.Replies[:len(result.Replies)-1] {
				tokens += earlier.Tokens
			}
		}
	}
	reportThroughput(b, len(jobs), tokens)
}

// BenchmarkLlamaServer gives llama-server the greedy jobs of BenchmarkEngine,
// already tokenized.
func BenchmarkLlamaServer(b *testing.B) {
	model := llamatest.Model(b)
	for _, parallel := range benchParallel {
		b.Run(strconv.Itoa(parallel), func(b *testing.B) {
			server := llamatest.StartServer(b, llamatest.Getenv(b, llamatest.ModelVar), "--cache-ram", "0", "--no-kv-unified",
				"--parallel", strconv.Itoa(parallel), "--ctx-size", strconv.Itoa(parallel*benchContextSize), "--ubatch-size", "2048")
			var requests []map[string]any
			for _, job := range benchJobs(3*parallel, nil, Sampling{}) {
				requests = append(requests, map[string]any{
					"prompt": orPanic(model.Prompt(job.Messages)), "n_predict": job.Turns[0].MaxTokens, "temperature": 0, "top_k": 1,
				})
			}
			server.Greedy([]llama.Token{100}, 4)
			timeServer(b, server, requests)
		})
	}
}

func timeServer(b *testing.B, server *llamatest.Server, requests []map[string]any) {
	var tokens atomic.Int64
	for b.Loop() {
		var clients errgroup.Group
		for _, request := range requests {
			clients.Go(func() error {
				var reply struct {
					Tokens int64 `json:"tokens_predicted"`
				}
				err := server.Post("/completion", request, &reply)
				tokens.Add(reply.Tokens)
				return err
			})
		}
		if err := clients.Wait(); err != nil {
			b.Fatal(err)
		}
	}
	reportThroughput(b, len(requests), int(tokens.Load()))
}
