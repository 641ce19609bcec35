package summarize

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/laygraph/laygraph/bindings/llama"
	"github.com/laygraph/laygraph/bindings/llama/llamatest"
)

// orPanic ends a test in which a step that is not under test fails.
func orPanic[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newTestEngine(t *testing.T, model *llama.Model, parallel int, pooled bool) *Engine {
	e := orPanic(openEngine(model, llama.ContextOptions{Sequences: parallel, Size: 256, BatchSize: 48, Unified: pooled}))
	t.Cleanup(e.Close)
	return e
}

// onBothCaches covers CUDA's way of batching on any machine.
func onBothCaches(t *testing.T, test func(t *testing.T, pooled bool)) {
	t.Run("pooled", func(t *testing.T) { test(t, true) })
	t.Run("separate", func(t *testing.T) { test(t, false) })
}

func questionJob(question string, maxTokens int) Job {
	return Job{Messages: []llama.Message{{Role: "user", Content: question}}, Turns: []Turn{{MaxTokens: maxTokens}}}
}

// runJobs returns the results in the order of the jobs.
func runJobs(t testing.TB, e *Engine, jobs ...Job) []Result {
	t.Helper()
	jobs = slices.Clone(jobs)
	for i := range jobs {
		jobs[i].Tag = i
	}
	results, count := make([]Result, len(jobs)), 0
	for result, err := range e.Run(t.Context(), slices.Values(jobs)) {
		if err != nil {
			t.Fatal(err)
		}
		results[result.Tag.(int)] = result
		count++
	}
	if count != len(jobs) {
		t.Fatalf("%d jobs gave %d results", len(jobs), count)
	}
	return results
}

func lastReply(t testing.TB, result Result) Reply {
	t.Helper()
	if result.Err != nil {
		t.Fatal(result.Err)
	}
	return result.Replies[len(result.Replies)-1]
}

// wantSameGreedy checks that two greedy replies to messages are equal. Rounding
// depends on the processor and the batch, so they may part, but only at a token
// whose two best logits all but tie.
func wantSameGreedy(t *testing.T, model *llama.Model, messages []llama.Message, got, want string) {
	t.Helper()
	if got == want && got != "" {
		return
	}
	c := orPanic(model.NewContext(llama.ContextOptions{Sequences: 1, Size: 256, BatchSize: 256}))
	defer c.Close()
	for next, text := orPanic(model.Prompt(messages)), ""; got != want; {
		logits := slices.Clone(orPanic(c.Decode(t.Context(), llama.Span{Tokens: next, Logits: true}))[0])
		next = []llama.Token{llama.Token(slices.Index(logits, slices.Max(logits)))}
		piece := orPanic(model.Piece(next[0]))
		if text += string(piece); len(piece) > 0 && strings.HasPrefix(got, text) && strings.HasPrefix(want, text) {
			continue
		}
		slices.Sort(logits)
		if gap := logits[len(logits)-1] - logits[len(logits)-2]; gap < 0.02 {
			t.Logf("replies part at a gap of %v after %q", gap, text)
			return
		}
		break
	}
	t.Errorf("%q:\n got %q\nwant %q", messages, got, want)
}

const testPreamble = "You explain biology to people who have never studied it. Use short sentences and everyday words, " +
	"leave out jargon, and never make up a fact that you are not sure of. Start with the answer itself. "

// unevenJobs share a prefix and end at different times, so that slots are
// refilled and finally leave gaps.
func unevenJobs() []Job {
	var jobs []Job
	for i, subject := range []string{"the liver", "a ribosome", "sleep", "insulin", "a virus", "the retina", "sleep"} {
		jobs = append(jobs, questionJob(testPreamble+"What is "+subject+"?", []int{20, 3, 14, 5, 24, 2, 16}[i]))
	}
	return jobs
}

func TestGreedyEqualsLlamaServer(t *testing.T) {
	model := llamatest.Model(t)
	server := llamatest.StartServer(t, llamatest.Getenv(t, llamatest.ModelVar))
	e := orPanic(NewEngine(model, EngineOptions{ContextSize: 256, Parallel: 3}))
	jobs := []Job{
		questionJob("What is the capital of France?", 32),
		questionJob("Explain in plain words how vaccines work.", 32),
		questionJob(testPreamble+"Why do mice with low Ca²⁺ sleep less?", 32),
	}
	for i, result := range runJobs(t, e, jobs...) {
		want := server.Greedy(server.Prompt(jobs[i].Messages), 32)
		wantSameGreedy(t, model, jobs[i].Messages, lastReply(t, result).Text, want)
	}
}

func TestEngineOnOtherBuild(t *testing.T) {
	llamatest.OnOtherBuild(t, "TestGreedyEqualsLlamaServer", "TestSecondTurnKeepsTheCache")
}

func TestBatchedEqualsOneAtATime(t *testing.T) {
	model, jobs := llamatest.Model(t), unevenJobs()
	var alone []Reply
	for _, job := range jobs {
		alone = append(alone, lastReply(t, runJobs(t, newTestEngine(t, model, 1, true), job)[0]))
	}
	preamble := len(orPanic(model.Tokenize(testPreamble)))
	onBothCaches(t, func(t *testing.T, pooled bool) {
		for i, result := range runJobs(t, newTestEngine(t, model, 4, pooled), jobs...) {
			reply := lastReply(t, result)
			wantSameGreedy(t, model, jobs[i].Messages, reply.Text, alone[i].Text)
			if shared := reply.CachedTokens >= preamble; shared != (i > 0) {
				t.Errorf("job %d reused %d tokens, and the preamble has %d", i, reply.CachedTokens, preamble)
			}
		}
	})
}

func TestBadJobsFailAlone(t *testing.T) {
	e := newTestEngine(t, llamatest.Model(t), 2, true)
	good := questionJob("What is a cell?", 2)
	then := func(ask func(Reply) (string, string, error)) Job {
		return Job{Messages: good.Messages, Turns: []Turn{{MaxTokens: 1}, {MaxTokens: 1, Ask: ask}}}
	}
	long := strings.Repeat("word ", 300)
	for cause, bad := range map[string]Job{
		"must end with a user message": {Turns: good.Turns},
		"user message is empty":        questionJob(" \n", 2),
		"invalid UTF-8":                questionJob("caf\xe9", 2),
		"the context holds 256":        questionJob(long, 2),
		"replies may take 300":         questionJob("Why?", 300),
		"must be positive":             questionJob("Why?", 0),
		"no turn":                      {Messages: good.Messages},
		"temperature -1":               {Messages: good.Messages, Turns: good.Turns, Sampling: Sampling{Temperature: -1}},
		"not built for this model":     {Messages: good.Messages, Turns: []Turn{{MaxTokens: 1, Names: &Trie{}}}},
		"needs Ask":                    then(nil),
		"turn 2: no headings":          then(func(Reply) (string, string, error) { return "", "", errors.New("no headings") }),
		"turn 2: too long":             then(func(Reply) (string, string, error) { return "", long, nil }),
	} {
		results := runJobs(t, e, good, bad, good)
		if err := results[1].Err; err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
		if lastReply(t, results[0]).Tokens != 2 || lastReply(t, results[2]).Tokens != 2 {
			t.Errorf("%s: the other jobs gave %+v", cause, results)
		}
	}
}

func TestRoomIsExact(t *testing.T) {
	e := orPanic(NewEngine(llamatest.Model(t), EngineOptions{ContextSize: 32, Parallel: 1}))
	job := questionJob("Write a long story about a cell.", 1)
	job.Turns[0].MaxTokens += orPanic(e.Room(job))
	reply := lastReply(t, runJobs(t, e, job)[0])
	if count := orPanic(e.Count(job.Messages)); !reply.Truncated || reply.PromptTokens != count || count+reply.Tokens != 32 {
		t.Errorf("a prompt of %d tokens should fill the context, and gave %+v", count, reply)
	}
	job.Turns[0].MaxTokens++
	if room, err := orPanic(e.Room(job)), runJobs(t, e, job)[0].Err; room != -1 || !errors.Is(err, llama.ErrTooLong) {
		t.Errorf("one token more: room %d, error %v", room, err)
	}
}

func TestRunEndsEarlyAndRecovers(t *testing.T) {
	model := llamatest.Model(t)
	e, job := newTestEngine(t, model, 2, true), questionJob("Write a long story about a cell.", 8)
	want := lastReply(t, runJobs(t, e, job)[0]).Text

	for range e.Run(t.Context(), slices.Values(unevenJobs())) {
		break
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cancelling, pieces := job, 0
	cancelling.Stream = func(int, string) { pieces++; cancel() }
	var errs []error
	for _, err := range e.Run(ctx, slices.Values([]Job{cancelling})) {
		errs = append(errs, err)
	}
	if len(errs) != 1 || !errors.Is(errs[0], context.Canceled) || pieces != 1 {
		t.Errorf("cancelled at the first piece: got %v after %d pieces", errs, pieces)
	}
	wantSameGreedy(t, model, job.Messages, lastReply(t, runJobs(t, e, job)[0]).Text, want)
}

func TestStalledInputHoldsUpNothing(t *testing.T) {
	e := newTestEngine(t, llamatest.Model(t), 2, true)
	stalled := func(yield func(Job) bool) {
		yield(questionJob("What is a cell?", 2))
		<-t.Context().Done()
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var got []string
	for result, err := range e.Run(ctx, stalled) {
		got = append(got, fmt.Sprint(len(result.Replies), " ", err))
		time.AfterFunc(10*time.Millisecond, cancel)
	}
	if want := []string{"1 <nil>", "0 context canceled"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCacheLayout(t *testing.T) {
	const plenty = 1 << 30
	for _, c := range []struct {
		opts              EngineOptions
		cuda              bool
		trained, capacity int
		size, parallel    int
	}{
		{EngineOptions{}, false, 131072, plenty, 4096, 8},
		{EngineOptions{}, true, 131072, plenty, 4096, 128},
		{EngineOptions{}, false, 2048, plenty, 2048, 8},
		{EngineOptions{}, false, 131072, 6 * 4096, 4096, 3},
		{EngineOptions{}, true, 131072, 0, 4096, 1},
		{EngineOptions{MaxJobs: 2}, true, 131072, plenty, 4096, 2},
		{EngineOptions{ContextSize: 100, Parallel: 50}, false, 2048, 0, 100, 50},
	} {
		if got := cacheLayout(c.opts, c.cuda, c.trained, c.capacity); got.Size != c.size || got.Sequences != c.parallel {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}
